import * as v from "valibot";
import type { RuleContext } from "../../model/ruleset";
import { isRestful, type SharedChange, type Span } from "../../model/shared-state";
import { nonNegative, optionalFields, wholeNumber, type Shape } from "../../model/stored";
import { changeLevelDice, levelDiceChangeFields, levelDiceFields } from "../pools/level-dice";
import { changePool, poolChangeFields, poolFields } from "../pools/pool";
import { changePreparation, preparationChangeFields, preparationFields } from "../pools/preparation";
import { elapsePool } from "../pools/recovery";
import type { ManaOptions } from "./options";

/** A learning roll. A failed one may be tried again at a higher level. */
const lesson = v.strictObject({ id: v.string(), failedAt: v.optional(wholeNumber) });

export const stateFields = {
  ...poolFields,
  ...levelDiceFields,
  ...preparationFields,
  /** The longest unbroken rest since the last cast, in seconds. Missing until the first cast. */
  longestRest: v.optional(nonNegative),
  lessons: v.optional(v.array(lesson), () => []),
};
export type ManaState = Shape<typeof stateFields>;

export const changeFields = {
  ...poolChangeFields,
  ...levelDiceChangeFields,
  ...preparationChangeFields,
  ...optionalFields({ lesson }),
};
export type ManaChange = Shape<typeof changeFields>;

export type ManaContext = RuleContext<ManaOptions, ManaState>;

export function apply(state: ManaState, change: ManaChange & SharedChange): ManaState {
  const { lesson } = change;
  return {
    ...changePreparation(changeLevelDice(changePool(state, change), change), change),
    longestRest: change.cast === undefined ? state.longestRest : 0,
    lessons: lesson ? [...state.lessons.filter(({ id }) => id !== lesson.id), lesson] : state.lessons,
  };
}

export function elapse(state: ManaState, span: Span): ManaState {
  const { seconds, activity, before } = span;
  const recovered = elapsePool(state, span);
  if (state.longestRest === undefined || !isRestful(activity)) return recovered;
  return { ...recovered, longestRest: Math.max(state.longestRest, before + seconds) };
}
