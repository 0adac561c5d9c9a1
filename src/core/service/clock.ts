import type { State } from "../ledger/entry";
import { advance } from "../ledger/fold";
import { mapTimers } from "../model/shared-state";
import { sameData } from "../model/stored";
import { summaryOf } from "../model/summary";
import type { CasterReader } from "./reader";

/** Whether a move of the clock changes anything that is shown of a caster, so that a tick can skip the rest. */
export function changesWithClock<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  from: number,
  to: number,
): boolean {
  const { rulesets, system } = reader.ports;
  const state = reader.ledgerOf(actor)?.state;
  if (state?.time === undefined) return false;
  const [before, after] = [advance(state, from, rulesets), advance(state, to, rulesets)];

  const inRounds = ({ body }: State) => [
    body.fighting,
    mapTimers(body.timers, ({ left }) => ({ left: Math.ceil(left / system.round()) })),
  ];
  if (!sameData(inRounds(before), inRounds(after))) return true;

  // Reading the whole caster is the slow part, and a fraction of a point shows nowhere.
  const inWholes = (each: State) =>
    JSON.stringify(each.rulesets, (_name, value: unknown) =>
      typeof value === "number" ? Math.ceil(value - 1e-6) : value,
    );
  if (inWholes(before) === inWholes(after)) return false;
  const [was, is] = [from, to].map((time) => {
    const lookup = reader.read(actor, undefined, undefined, time);
    return lookup.status === "caster" && summaryOf(lookup.ruleset, lookup.ctx);
  });
  return !sameData(was, is);
}
