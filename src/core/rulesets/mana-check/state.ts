import * as v from "valibot";
import { dailyId } from "../../model/closing";
import type { RuleContext } from "../../model/ruleset";
import type { SharedChange } from "../../model/shared-state";
import { finite, optionalFields, wholeNumber, type Shape } from "../../model/stored";
import type { CheckOptions } from "./options";

export const BANDS = ["easy", "standard", "hard"] as const;
export type Band = (typeof BANDS)[number];

/**
 * What a failed check closes: a band, "level3", or "spell:Fireball". It keeps what a reroll needs: the level checked
 * and the shift for a mastered spell or an opposed school.
 */
const group = v.strictObject({ id: v.string(), level: wholeNumber, shift: v.optional(finite) });
export type CheckGroup = v.InferOutput<typeof group>;

const levels = v.optional(v.array(wholeNumber), () => []);

export const stateFields = {
  closed: v.optional(v.array(group), () => []),
  /** The once-a-day levels that have been cast. */
  usedToday: levels,
  /** Casts that need no check, by level. */
  unchecked: levels,
  /** The group that the latest cast closed, which sorcery points may still reroll. */
  justClosed: v.optional(v.string()),
  /** A short rest has been taken, with no cast since. */
  afterRest: v.optional(v.boolean(), false),
  recoveries: v.optional(wholeNumber, 0),
  /** Hit Dice spent under format 1. They are now counted in the shared state. */
  hitDice: v.optional(wholeNumber, 0),
};
export type CheckState = Shape<typeof stateFields>;

export const changeFields = optionalFields({
  passed: v.literal(true),
  close: group,
  reopen: v.string(),
  useDaily: wholeNumber,
  grant: v.array(wholeNumber),
  useGrant: wholeNumber,
  recovery: v.literal(true),
  hitDice: wholeNumber,
});
export type CheckChange = Shape<typeof changeFields>;

export type CheckContext = RuleContext<CheckOptions, CheckState>;

export function apply(state: CheckState, change: CheckChange & SharedChange): CheckState {
  if (change.rest === "long") return v.parse(v.object(stateFields), {});
  const { close, reopen, useDaily, grant = [] } = change;
  const casts = change.cast !== undefined;
  const open = state.closed.filter(({ id }) => id !== reopen && id !== close?.id);
  const used = state.usedToday.filter((level) => dailyId(level) !== reopen);
  const spent = state.unchecked.indexOf(change.useGrant ?? -1);
  return {
    closed: close ? [...open, close] : open,
    usedToday: useDaily === undefined ? used : [...used, useDaily],
    unchecked: [...state.unchecked.filter((_level, index) => index !== spent), ...grant],
    justClosed: casts || change.rest ? close?.id : state.justClosed,
    afterRest: change.rest === "short" || (state.afterRest && !casts),
    recoveries: state.recoveries + (change.recovery ? 1 : 0),
    hitDice: state.hitDice + (change.hitDice ?? 0),
  };
}
