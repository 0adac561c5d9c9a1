import { fillNames, givesAmount, rangeOfFormula } from "../core/model/formula";
import { plainFormula } from "../core/model/option";
import type { FormulaData, FormulaRange } from "../core/model/ruleset";
import { createMemo } from "./memo";

type RollDataSource = Pick<Actor, "getRollData">;

/** Fills in the `@` names. The module's own roll data is left out, since a pool's formula cannot depend on that pool. */
export function withData(actor: RollDataSource, formula: string, data: FormulaData = {}, missing?: string): string {
  const own = fillNames(plainFormula(formula), data).replaceAll("@unslotted", "@_");
  return own.includes("@") ? Roll.replaceFormulaData(own, actor.getRollData(), { missing }) : own;
}

/** Foundry has the last word: it must be able to roll the formula, and without dice its own result counts. */
function rangeOf(formula: string): FormulaRange | undefined {
  if (formula.includes("@") || formula.trim() === "") return undefined;
  try {
    const roll = new Roll(formula);
    if (!roll.isDeterministic) {
      const range = rangeOfFormula(formula);
      return range && Roll.validate(formula) ? range : undefined;
    }
    const { total } = roll.evaluateSync();
    return Number.isFinite(total) ? { min: total, max: total } : undefined;
  } catch {
    return undefined;
  }
}

/** Parsing is slow, and a spell list asks for the same few formulas on every row. */
const ranges = createMemo<FormulaRange | undefined>();

export function formulaRange(
  actor: RollDataSource,
  formula: string,
  data?: FormulaData,
  lenient = false,
): FormulaRange | undefined {
  const filled = withData(actor, formula, data, lenient ? "0" : undefined);
  return ranges(filled, () => rangeOf(filled));
}

export const isValidFormula = (formula: string, dice: boolean, signed?: boolean): boolean =>
  givesAmount(formula, dice, signed, rangeOf);

/** The `@` names in a formula that are not among `known`, and that the actor's roll data lacks. */
export function unknownNames(actor: RollDataSource, formula: string, known: readonly string[]): string[] {
  const filled = withData(actor, formula, Object.fromEntries(known.map((name) => [name, 1])));
  return [...new Set(filled.match(/@[\w.-]+/g))];
}
