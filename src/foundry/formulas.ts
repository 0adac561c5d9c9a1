import type { FormulaData, Range } from "../core/model/ruleset";
import { createMemo } from "./memo";

type RollDataSource = Pick<Actor, "getRollData">;

/** Whoever types more than this has made a mistake, and working it out would stall the table. */
const MOST_DICE = 1000;

/** Fills in the `@` paths. Ours is left out, since a pool's formula cannot depend on that pool. */
export function withData(actor: RollDataSource, formula: string, data: FormulaData = {}, missing?: string): string {
  if (!formula.includes("@")) return formula;
  const own = Roll.replaceFormulaData(formula.replaceAll("@unslotted", "@_"), data);
  return Roll.replaceFormulaData(own, actor.getRollData(), { missing });
}

/** With dice that explode, or are subtracted or divided by, the lowest and highest faces do not give the bounds. */
const UNBOUNDED = /[-/][\s(]*\d*d\d|d\d+x/i;

export function rangeOf(formula: string): Range | undefined {
  if (formula.includes("@") || formula.trim() === "" || UNBOUNDED.test(formula)) return undefined;
  try {
    const low = new Roll(formula);
    if (low.dice.some(({ number = 0 }) => number > MOST_DICE)) return undefined;
    const ends = low.isDeterministic
      ? [low.evaluateSync()]
      : [low.evaluateSync({ minimize: true }), low.clone().evaluateSync({ maximize: true })];
    const totals = ends.map(({ total }) => total);
    return totals.every(Number.isFinite) ? { min: Math.min(...totals), max: Math.max(...totals) } : undefined;
  } catch {
    return undefined;
  }
}

/** Parsing is slow, and a spell list asks for the same few formulas on every row. */
const spreads = createMemo<Range | undefined>();

export function formulaRange(
  actor: RollDataSource,
  formula: string,
  data?: FormulaData,
  lenient = false,
): Range | undefined {
  const filled = withData(actor, formula, data, lenient ? "0" : undefined);
  return spreads(filled, () => rangeOf(filled));
}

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
