import { boolean, number, numbers, onlyOn, table, type ValuesOf } from "../../model/option";
import { levelDiceOptions, pointOptions } from "../pools/options";

const SMALL = { min: 0, max: 100 };

// prettier-ignore
export const spellPointOptions = {
  minimumPool: boolean(false),
  forgetting: boolean(false),
  ...levelDiceOptions([[1, 1, 4, 0], [2, 1, 6, 0], [5, 1, 8, 0], [9, 1, 10, 0], [15, 1, 12, 0]]),
  ...pointOptions({ costs: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] }),

  abilityBonus: table([[10, 1], [16, 2], [18, 3], [19, 4]], ["fromScore", "perLevel"], SMALL),
  specialistBonus: number(2, 0, 100),

  // The Player's Handbook's Table 4. It says "all" from 19, which 999 stands for.
  heldPerLevel: onlyOn("adnd", table(
    [[9, 6], [10, 7], [13, 9], [15, 11], [17, 14], [18, 18], [19, 999]],
    ["fromScore", "spells"],
    { min: 0, max: 999 },
  )),
  studyMinutes: number(15, 0, 10_000),
  bookTimeFactor: number(2, 1, 100),

  overreachFactor: number(4, 1, 100, true),
  fizzlePercent: number(75, 0, 100),
  lossPercent: number(3, 0, 100),

  powerPoints: number(2, 1, 100),
  totalFactors: numbers([2, 3], { names: ["column.oneBoost", "column.bothBoosts"] }, { min: 1, max: 100, fractions: true }),
  totalSavePenalty: number(2, 0, 20),
  totalPerDie: number(1, 0, 20),

  sleepHours: number(6, 0, 1000, true),
  napHours: number(1, 0, 1000, true),
  napPercent: number(10, 0, 100),
};

export type SpellPointOptions = ValuesOf<typeof spellPointOptions>;
