import { number, numbers, onlyOn, table, type ValuesOf } from "../../model/option";
import { BY_PACE, levelDiceOptions, pointOptions } from "../pools/options";

const PERCENT = { min: 0, max: 100, fractions: true };

// prettier-ignore
export const manaOptions = {
  ...levelDiceOptions([[1, 0, 0, 4], [2, 2, 4, 0], [11, 0, 0, 4]]),
  ...pointOptions({ costs: [0, 1, 3, 5, 7, 9, 11, 13, 15, 17], fatigue: true }),

  intelligenceBonus: table([[15, 1], [16, 2], [17, 3], [18, 4], [19, 5]], ["fromScore", "perLevel"], { min: 0, max: 100 }),
  bonusLevels: number(10, 0, 100),
  schoolPercent: number(50, 0, 1000),

  freeMagicFactor: number(2, 1, 100, true),
  boostPercent: number(50, 0, 1000),
  mostBoosts: number(4, 0, 20),
  limitPercent: number(25, 0, 33),
  mostLimits: number(2, 0, 3),
  reducedPowerDivisor: onlyOn("adnd", number(4, 1, 100)),

  attuneRestHours: onlyOn("adnd", number(8, 0, 1000, true)),
  studyMinutes: onlyOn("adnd", number(15, 0, 10_000)),
  learnChance: onlyOn("adnd", table(
    [[9, 35], [10, 40], [11, 45], [12, 50], [13, 55], [14, 60], [15, 65], [16, 70], [17, 75], [18, 85], [19, 95],
      [20, 96], [21, 97], [22, 98], [23, 99], [24, 100]],
    ["fromScore", "percent"],
    { min: 0, max: 100 },
  )),
  learnAbove: onlyOn("adnd", numbers([50, 10], { names: ["column.oneAbove", "column.twoAbove"] }, PERCENT)),

  recoveryFlat: numbers([0, 2, 4, 8], BY_PACE, { min: 0, max: 100_000, fractions: true }),
  recoveryPercent: numbers([0, 2, 5, 10], BY_PACE, PERCENT),
};

export type ManaOptions = ValuesOf<typeof manaOptions>;
