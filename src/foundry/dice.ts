import type { FormulaData } from "../core/model/ruleset";
import type { Rolled } from "../core/service/ports";
import { withData } from "./formulas";

export function rolledOf(roll: Roll): Rolled {
  const results = roll.dice.flatMap((die) => die.results);
  const dropped = results.filter(({ active }) => active === false).map(({ result }) => result);
  return {
    formula: roll.formula,
    total: roll.total ?? 0,
    faces: results.filter(({ active }) => active !== false).map(({ result }) => result),
    dropped: dropped.length > 0 ? dropped : undefined,
    native: roll,
  };
}

export const roll = async (actor: Actor, formula: string, data?: FormulaData): Promise<Rolled> =>
  rolledOf(await new Roll(withData(actor, formula, data)).evaluate());
