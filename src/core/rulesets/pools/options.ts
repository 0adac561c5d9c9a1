import { CASTER_NAMES } from "../../model/caster";
import {
  boolean,
  choice,
  formula,
  formulas,
  formulasByKey,
  MOST_POINTS,
  number,
  numbers,
  onlyOn,
  table,
  text,
  type ValuesOf,
} from "../../model/option";
import { PACES } from "../../model/shared-state";
import { raiseTable, strainOptions } from "../../model/strain";
import type { Table } from "../../model/tables";

export const BY_PACE = { names: PACES.map((pace) => `activity.${pace}`) };
export const PRICE_NAMES = ["spellLevel", ...CASTER_NAMES];
const REST_NAMES = ["max", "value", "hours", ...CASTER_NAMES];

interface Defaults {
  /** For spell levels 0 to 9. */
  costs: number[];
  maxTable?: number[];
  repeats?: "once";
  fatigue?: boolean;
}

/** The options of every ruleset that has a pool. Each ruleset keeps its own values. */
export const pointOptions = ({ costs, maxTable = [], repeats, fatigue }: Defaults) => ({
  poolName: text(),
  maxTable: numbers(maxTable, { counts: "casterLevel", first: 1 }, { min: 0, max: MOST_POINTS }, true),
  maxFormula: formula(["base", ...CASTER_NAMES]),
  costs: formulas(costs, { counts: "spellLevel", first: 0 }, PRICE_NAMES),
  slotsFrom: number(10, 1, 10),
  repeats: { ...choice("same", "once", "dearer"), initial: repeats ?? ("same" as const) },
  repeatsFrom: number(6, 1, 9),
  repeatFactor: number(2, 1, 100, true),
  shortRest: formula(REST_NAMES, true),
  longRest: formula(REST_NAMES, true),
  hourly: formulasByKey(PACES, BY_PACE, ["max", ...CASTER_NAMES]),
  hpPerPoint: number(0, 0, 100, true),
  sorceryFromPool: onlyOn("5e", boolean(false)),
  ...strainOptions(fatigue),
  drainRaise: raiseTable(
    [
      [25, 0],
      [50, 0],
    ],
    "poolUpTo",
  ),
});

export type PointOptions = ValuesOf<ReturnType<typeof pointOptions>>;

/** The options of a pool that is rolled level by level. */
export const levelDiceOptions = (dice: Table) => ({
  levelUp: choice("roll", "average", "max"),
  levelDice: table(dice, ["fromLevel", "dice", "faces", "flat"], { min: 0, max: 100 }),
});

export type LevelDiceOptions = ValuesOf<ReturnType<typeof levelDiceOptions>>;
