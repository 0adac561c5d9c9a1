import { choice, formula, formulas, number, numbers, table, text, type ValuesOf } from "../../model/option";
import type { Table } from "../../model/tables";

interface Defaults {
  /** For spell levels 0 to 9. */
  costs: number[];
  maxTable?: number[];
  repeats?: "once";
}

/** The options of every ruleset that has a pool. Each ruleset keeps its own values. */
export const pointOptions = ({ costs, maxTable = [], repeats }: Defaults) => ({
  poolName: text(),
  maxTable: numbers(maxTable, { counts: "casterLevel", first: 1 }, { min: 0, max: 100_000 }, true),
  maxFormula: formula(),
  costs: formulas(costs, { counts: "spellLevel", first: 0 }),
  slotsFrom: number(10, 1, 10),
  repeats: { ...choice("same", "once", "dearer"), initial: repeats ?? ("same" as const) },
  repeatsFrom: number(6, 1, 9),
  repeatFactor: number(2, 1, 100, true),
  shortRest: formula(),
  longRest: formula(),
  hpPerPoint: number(0, 0, 100, true),
});

export type PointOptions = ValuesOf<ReturnType<typeof pointOptions>>;

/** The options of a pool that is rolled level by level. */
export const levelDiceOptions = (dice: Table) => ({
  levelUp: choice("roll", "average", "max"),
  levelDice: table(dice, ["fromLevel", "dice", "faces", "flat"], { min: 0, max: 100 }),
});

export type LevelDiceOptions = ValuesOf<ReturnType<typeof levelDiceOptions>>;
