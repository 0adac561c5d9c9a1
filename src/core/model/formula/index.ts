import { MOST_POINTS, plainFormula } from "../option";
import type { FormulaRange } from "../ruleset";
import { boundsOf, diceIn, subtractsDice } from "./bounds";
import { parseFormula } from "./parse";

export { chanceOfAtLeast, oddsOf } from "./odds";
export { fillNames, parseFormula } from "./parse";
export { rollFormula } from "./roll";

/** The range of a formula that has no `@` names left in it. Nothing if it cannot be worked out. */
export function rangeOfFormula(filled: string): FormulaRange | undefined {
  const expression = parseFormula(filled);
  const bounds = expression === undefined ? undefined : boundsOf(expression);
  return bounds && diceIn(expression ?? 0).length > 0 ? { ...bounds, filled } : bounds;
}

/** The same roll with its plain arithmetic done, for people to read: "(5 - 3)d(max(4, 6)) + 0" is "2d6". */
export function simplified(filled: string): string {
  const folded = filled.replace(/([a-z]*)(\([^()]*\))/gi, (whole, name: string, group: string) => {
    const isDie = name.toLowerCase() === "d";
    const range = rangeOfFormula(isDie ? group : whole);
    // Without its brackets, a fraction or a sign could change what the dice beside it mean.
    if (!range || range.filled || !Number.isSafeInteger(range.min) || range.min < 0) return whole;
    return `${isDie ? name : ""}${range.min}`;
  });
  if (folded !== filled) return simplified(folded);
  return filled.replace(/(?<=[\d)])\s*[-+]\s*0(?=\s*([-+),]|$))/g, "").replace(/\+\s*-\s*(?=\d)/g, "- ");
}

/** Several, so that dividing by "@level - 1" is not taken for dividing by nothing. */
const TRIAL_VALUES = ["7", "1", "20"];

/**
 * Whether a formula gives an amount, whatever its `@` names turn out to hold. Only a `signed` one may be below 0,
 * subtract dice or explode.
 */
export function givesAmount(formula: string, dice: boolean, signed = false, rangeOf = rangeOfFormula): boolean {
  return TRIAL_VALUES.some((value) => {
    const range = rangeOf(plainFormula(formula).replace(/@[\w.-]+/g, value));
    if (!range || (range.filled && !dice)) return false;
    const ends = [range.min, range.max].filter((end) => !signed || Number.isFinite(end));
    if (ends.some((end) => Math.abs(end) > MOST_POINTS)) return false;
    // With `@` names, only the actor can show whether it goes below 0.
    const isNegative = range.min < 0 && !formula.includes("@");
    return signed || !(isNegative || subtractsDice(parseFormula(range.filled ?? "") ?? 0));
  });
}
