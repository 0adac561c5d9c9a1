import { clamp } from "es-toolkit";
import * as v from "valibot";
import type { Ruleset } from "../model/ruleset";
import {
  changeShared,
  COMBAT_LASTS,
  countDown,
  elapseShared,
  isDead,
  mapTimers,
  paceOf,
  sharedFields,
  stretchOf,
  type Span,
} from "../model/shared-state";
import type { Change, KeyedEntry, State } from "./entry";

/**
 * The one account of time. `State.time` is the latest moment that has been paid for, and only time after it pays,
 * whether the clock, a rest or the party window covers it.
 */

export const emptyState = (): State => ({ body: v.parse(v.object(sharedFields), {}), rulesets: {} });

export const stateOf = (state: State, ruleset: Ruleset): object =>
  state.rulesets[ruleset.id] ?? v.parse(v.object(ruleset.stateFields), {});

/** Changes the state of each ruleset that the caster has played. */
function mapPlayed(state: State, rulesets: readonly Ruleset[], map: (ruleset: Ruleset, own: object) => object) {
  const next = { ...state.rulesets };
  for (const ruleset of rulesets) {
    const own = next[ruleset.id];
    if (own) next[ruleset.id] = map(ruleset, own);
  }
  return next;
}

function elapse(state: State, span: Span, rulesets: readonly Ruleset[], isIdle?: (id: string) => boolean): State {
  const recover = (ruleset: Ruleset, own: object) =>
    ruleset.elapse?.(own, { ...span, idle: isIdle?.(ruleset.id) }) ?? own;
  return {
    ...state,
    body: elapseShared(state.body, span),
    rulesets: isDead(state.body) ? state.rulesets : mapPlayed(state, rulesets, recover),
  };
}

/** Counts the timers down over time that has been paid for already. */
function catchUpTimers(state: State, to: number): State {
  const { time = to, timersFrom, body } = state;
  if (timersFrom === undefined || to <= timersFrom) return state;
  const timers = countDown(body.timers, Math.min(to, time) - timersFrom);
  return { ...state, timersFrom: to < time ? to : undefined, body: { ...body, timers } };
}

/** Lets the world clock run on to `to`. */
export function advance(start: State, to: number, rulesets: readonly Ruleset[]): State {
  const state = catchUpTimers(start, to);
  const { time, body } = state;
  if (time === undefined) return { ...state, time: to };
  if (to <= time) return state;
  const activity = paceOf(body);
  const combatLeft = body.fighting ? (body.combatLeft ?? COMBAT_LASTS) : Infinity;
  const seconds = Math.min(to - time, combatLeft);
  const later = elapse(state, { seconds, activity, before: stretchOf(body, activity) }, rulesets);
  return seconds < to - time ? advance({ ...later, time: time + seconds }, to, rulesets) : { ...later, time: to };
}

function passTime(state: State, change: Change, at: number, ownId: string | undefined, rulesets: readonly Ruleset[]) {
  const { pass, rest, otherRulesets } = change;
  if (!pass) return state;
  const paid = pass.clock ? clamp((state.time ?? at) - at, 0, pass.seconds) : 0;
  // A rest is a stretch of its own, and as long as it says. Other time carries on from what came just before.
  const before = rest ? paid : stretchOf(state.body, pass.activity);
  const isIdle = (id: string) => !!(rest && id !== ownId ? otherRulesets?.[id]?.idle : pass.idle);
  return elapse(state, { seconds: pass.seconds - paid, activity: pass.activity, before }, rulesets, isIdle);
}

/** Applies one change, made at world time `at`. There is no `ruleset` on plain slots. */
export function applyChange(
  state: State,
  change: Change,
  at: number,
  ruleset: Ruleset | undefined,
  rulesets: readonly Ruleset[],
): State {
  const { pass, rest, otherRulesets } = change;
  const passed = passTime(state, change, at, ruleset?.id, rulesets);
  const rested = rest
    ? mapPlayed(passed, rulesets, (each, own) => each.apply(own, { ...otherRulesets?.[each.id]?.change, rest }))
    : passed.rulesets;
  const until = pass?.clock ? at + pass.seconds : at;
  const time = change.restart ? at : Math.max(state.time ?? at, until);
  return {
    time,
    timersFrom: at >= time ? undefined : (change.timers ?? change.tick) ? at : state.timersFrom,
    body: changeShared(passed.body, change),
    rulesets: ruleset ? { ...rested, [ruleset.id]: ruleset.apply(stateOf(passed, ruleset), change) } : rested,
  };
}

/** Timers take their name and their privacy from the entry that starts them, so that both are stored once. */
function withTimersLabelled(change: Change, { key, name, by, visibility }: KeyedEntry): Change {
  if (!change.timers) return change;
  const source = { key, ...(name !== undefined && { label: name }), ...(visibility && { by, visibility }) };
  return { ...change, timers: mapTimers(change.timers, (timer) => ({ ...timer, ...source })) };
}

export function fold(start: State, entries: readonly KeyedEntry[], rulesets: readonly Ruleset[]): State {
  let state = start;
  for (const entry of entries) {
    const { at, permanent = {}, live, changes = [] } = entry;
    const ruleset = rulesets.find(({ id }) => id === entry.ruleset);
    // An actor that arrives from another world is paid nothing for the difference between the two clocks.
    if (!permanent.restart) state = advance(state, at, rulesets);
    state = applyChange(state, permanent, at, ruleset, rulesets);
    if (live <= 0) continue;
    for (const change of changes) state = applyChange(state, withTimersLabelled(change, entry), at, ruleset, rulesets);
  }
  return state;
}
