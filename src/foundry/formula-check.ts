import { rangeOf } from "./formulas";

/** Whether a formula gives an amount, whatever its `@` paths turn out to hold. */
export function isValidFormula(formula: string, dice: boolean): boolean {
  // Two trials, so that dividing by "@level - 1" is not taken for dividing by nothing.
  const spread = ["7", "1"]
    .map((value) => rangeOf(Roll.replaceFormulaData(formula, {}, { missing: value })))
    .find(Boolean);
  // With `@` paths, only the actor can show whether it goes below 0.
  const negative = spread && spread.min < 0 && !formula.includes("@");
  return spread !== undefined && !negative && (dice || spread.min === spread.max);
}
