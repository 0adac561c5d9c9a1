import * as v from "valibot";
import { finite, optionalFields, wholeNumber, type Shape } from "../model/stored";

/** What custom rules keep for a caster. It is part of the shared state, so it outlasts a change of ruleset. */

/**
 * How far a counter stands from its start, so that it moves when the start does. Names are values in a list, and not
 * keys, because Foundry splits a key at its dots.
 */
const tally = v.strictObject({
  rule: v.string(),
  spell: v.optional(v.string()),
  by: finite,
  /** A short rest resets it too. */
  short: v.optional(v.boolean()),
});
export type Tally = v.InferOutput<typeof tally>;

export const customFields = {
  counters: v.optional(v.array(tally)),
  /** The ids of the levels and spells that are closed until a long rest. Those closed for some rounds are timers. */
  shut: v.optional(v.array(v.string())),
  /** Counted here only where the system has no Hit Dice to spend. */
  hitDiceSpent: v.optional(wholeNumber),
};
export type CustomState = Shape<typeof customFields>;

export const customChangeFields = optionalFields({
  count: v.array(tally),
  shut: v.array(v.string()),
  unshut: v.string(),
  spendHitDice: wholeNumber,
});
export type CustomChange = Shape<typeof customChangeFields>;

export const isSameCounter = (a: Omit<Tally, "by">, b: Omit<Tally, "by">): boolean =>
  a.rule === b.rule && a.spell === b.spell;

const addTally = (tallies: Tally[], added: Tally): Tally[] => [
  ...tallies.filter((each) => !isSameCounter(each, added)),
  { ...added, by: added.by + (tallies.find((each) => isSameCounter(each, added))?.by ?? 0) },
];

/** Leaves out what is empty, so that a caster with no custom rules stores nothing for them. */
export function changeCustom(state: CustomState, change: CustomChange & { rest?: "short" | "long" }): CustomState {
  const before: CustomState = change.rest === "long" ? {} : state;
  const kept = (before.counters ?? []).filter(({ short }) => !(short && change.rest));
  const counters = (change.count ?? []).reduce(addTally, kept).filter(({ by }) => by !== 0);
  const shut = [...new Set([...(before.shut ?? []), ...(change.shut ?? [])])].filter((id) => id !== change.unshut);
  const hitDiceSpent = (before.hitDiceSpent ?? 0) + (change.spendHitDice ?? 0);
  return {
    ...(counters.length > 0 && { counters }),
    ...(shut.length > 0 && { shut }),
    ...(hitDiceSpent > 0 && { hitDiceSpent }),
  };
}
