import * as v from "valibot";
import type { RuleContext } from "../../model/ruleset";
import type { SharedChange, Span } from "../../model/shared-state";
import { nonNegative, optionalFields, type Shape } from "../../model/stored";
import { changeLevelDice, levelDiceChangeFields, levelDiceFields } from "../pools/level-dice";
import { changePool, poolChangeFields, poolFields, refill, restore } from "../pools/pool";
import { changePreparation, preparationChangeFields, preparationFields } from "../pools/preparation";
import { elapsePool } from "../pools/recovery";
import type { SpellPointOptions } from "./options";

/** What passing time does: seconds of sleep for a nap and for a night, a nap's points, and whether memory fades. */
const sleep = v.strictObject({
  nap: nonNegative,
  night: nonNegative,
  napPoints: nonNegative,
  forgets: v.boolean(),
  /** Hourly recovery stands in for sleep's. */
  replaced: v.optional(v.boolean()),
});

export const stateFields = {
  ...poolFields,
  ...levelDiceFields,
  ...preparationFields,
  sleep: v.optional(sleep),
  /** Seconds without study, counted only while `forgetting` is on. */
  unstudied: v.optional(nonNegative, 0),
};
export type SpellPointState = Shape<typeof stateFields>;

export const changeFields = {
  ...poolChangeFields,
  ...levelDiceChangeFields,
  ...preparationChangeFields,
  ...optionalFields({ sleep, studied: v.literal(true) }),
};
export type SpellPointChange = Shape<typeof changeFields>;

export type SpellPointContext = RuleContext<SpellPointOptions, SpellPointState>;

export const apply = (state: SpellPointState, change: SpellPointChange & SharedChange): SpellPointState => ({
  ...changePreparation(changeLevelDice(changePool(state, change), change), change),
  sleep: change.sleep ?? state.sleep,
  unstudied: change.studied ? 0 : state.unstudied,
});

/** Points arrive as sleep passes each mark, so it makes no difference how the clock is moved. */
export function elapse(state: SpellPointState, span: Span): SpellPointState {
  const { seconds, activity, before, idle } = span;
  if (!state.sleep) return state;
  const { nap, night, napPoints, forgets, replaced } = state.sleep;
  const later = { ...elapsePool(state, span), unstudied: forgets ? state.unstudied + seconds : 0 };
  if (activity !== "sleeping" || idle || replaced) return later;
  // Sixty minutes, added one by one, may fall a hair short of an hour.
  const [from, to] = [before + 1e-6, before + seconds + 1e-6];
  if (to >= night) return refill(later);
  return (from < nap || before === 0) && to >= nap ? restore(later, napPoints) : later;
}
