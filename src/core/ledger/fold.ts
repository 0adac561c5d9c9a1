import * as v from "valibot";
import type { Ruleset } from "../model/ruleset";
import {
  changeShared,
  elapseShared,
  paceOf,
  sharedFields,
  stretchOf,
  type SharedChange,
  type Span,
} from "../model/shared-state";
import type { Entry, State } from "./entry";

export const emptyState = (): State => ({ body: v.parse(v.object(sharedFields), {}), rulesets: {} });

export const stateOf = (state: State, ruleset: Ruleset): object =>
  state.rulesets[ruleset.id] ?? v.parse(v.object(ruleset.stateFields), {});

function elapse(state: State, span: Span, rulesets: readonly Ruleset[]): State {
  const next = { ...state.rulesets };
  for (const ruleset of rulesets) {
    const own = next[ruleset.id];
    if (own && ruleset.elapse) next[ruleset.id] = ruleset.elapse(own, span);
  }
  return { time: state.time, body: elapseShared(state.body, span), rulesets: next };
}

/** Time runs from the latest moment on record, so a rewound clock pays nothing twice. */
export function advance(state: State, to: number, rulesets: readonly Ruleset[]): State {
  if (state.time === undefined) return { ...state, time: to };
  if (to <= state.time) return state;
  const activity = paceOf(state.body);
  const span = { seconds: to - state.time, activity, before: stretchOf(state.body, activity) };
  return { ...elapse(state, span, rulesets), time: to };
}

/** Applies one change, made at world time `at`. */
export function applyChange(
  state: State,
  change: SharedChange,
  at: number,
  ruleset: Ruleset,
  rulesets: readonly Ruleset[],
): State {
  const { pass } = change;
  // A rest is a stretch of its own. Other time carries on from what came just before.
  const passed = pass
    ? elapse(state, { ...pass, before: change.rest ? 0 : stretchOf(state.body, pass.activity) }, rulesets)
    : state;
  const until = pass?.clock ? at + pass.seconds : at;
  return {
    time: change.restart ? at : Math.max(state.time ?? at, until),
    body: changeShared(passed.body, change),
    rulesets: { ...passed.rulesets, [ruleset.id]: ruleset.apply(stateOf(passed, ruleset), change) },
  };
}

/** The entry's name labels the timers that it starts, so that it is stored once. */
function labelled(change: SharedChange, label: string | undefined): SharedChange {
  if (!change.timers || label === undefined) return change;
  const timers = Object.entries(change.timers).map(([name, timer]) => [name, { ...timer, label }] as const);
  return { ...change, timers: Object.fromEntries(timers) };
}

export function fold(start: State, entries: readonly Entry[], rulesets: readonly Ruleset[]): State {
  let state = start;
  for (const { rules, at, name, terms, live, changes = [] } of entries) {
    const ruleset = rulesets.find(({ id }) => id === rules);
    if (!ruleset) throw new Error(`No ruleset "${rules}"`);
    state = advance(state, at, rulesets);
    if (terms) state = applyChange(state, terms, at, ruleset, rulesets);
    if (live > 0)
      for (const change of changes) state = applyChange(state, labelled(change, name), at, ruleset, rulesets);
  }
  return state;
}
