import { boolean, choice, number, numbers, table, type ValuesOf } from "../../model/option";
import { FATIGUE, PACES } from "../../model/shared-state";
import { levelDiceOptions, pointOptions } from "../pools/options";

const BY_ACTIVITY = { names: PACES.map((activity) => `activity.${activity}`) };
const BY_FATIGUE = { names: FATIGUE.slice(1, -1).map((category) => `fatigue.${category}`) };
const PERCENT = { min: 0, max: 100, fractions: true };

// prettier-ignore
export const manaOptions = {
  fatigue: boolean(true),
  mortal: { ...choice("death", "collapse"), fifthEdition: "collapse" as const },
  ...levelDiceOptions([[1, 0, 0, 4], [2, 2, 4, 0], [11, 0, 0, 4]]),
  ...pointOptions({ costs: [0, 1, 3, 5, 7, 9, 11, 13, 15, 17] }),

  intelligenceBonus: table([[15, 1], [16, 2], [17, 3], [18, 4], [19, 5]], ["fromScore", "perLevel"], { min: 0, max: 100 }),
  bonusLevels: number(10, 0, 100),
  schoolPercent: number(50, 0, 1000),

  freeMagicFactor: number(2, 1, 100, true),
  boostPercent: number(50, 0, 1000),
  mostBoosts: number(4, 0, 20),
  limitPercent: number(25, 0, 33),
  mostLimits: number(2, 0, 3),
  reducedPowerDivisor: number(4, 1, 100),

  attuneRestHours: number(8, 0, 1000, true),
  studyMinutes: number(15, 0, 10_000),
  learnChance: table(
    [[9, 35], [10, 40], [11, 45], [12, 50], [13, 55], [14, 60], [15, 65], [16, 70], [17, 75], [18, 85], [19, 95],
      [20, 96], [21, 97], [22, 98], [23, 99], [24, 100]],
    ["fromScore", "percent"],
    { min: 0, max: 100 },
  ),
  learnAbove: numbers([50, 10], { names: ["column.oneAbove", "column.twoAbove"] }, PERCENT),

  recoveryFlat: numbers([0, 2, 4, 8], BY_ACTIVITY, { min: 0, max: 100_000, fractions: true }),
  recoveryPercent: numbers([0, 2, 5, 10], BY_ACTIVITY, PERCENT),

  // The highest spell level in each category: 0 is a cantrip and -1 nothing. Anything higher is mortal.
  fatigueTable: table(
    [[1, -1, 0, 1, 2], [3, 0, 1, 2, 3], [5, 0, 2, 3, 4], [7, 1, 3, 4, 5], [9, 2, 4, 5, 6], [12, 3, 5, 6, 7],
      [14, 4, 6, 7, 8], [16, 5, 7, 8, 9], [18, 5, 7, 9, 9], [20, 5, 8, 9, 9], [23, 6, 8, 9, 9], [26, 6, 9, 9, 9]],
    ["fromLevel", "light", "moderate", "heavy", "severe"],
    { min: -1, max: 100 },
  ),
  tiredRaise: numbers([0, 1, 2, 3], BY_FATIGUE, { min: 0, max: 5 }),
  woundRaise: table([[25, 2], [50, 1]], ["upToPercent", "raise"], { min: 0, max: 100 }),
  unconsciousDie: number(6, 1, 100),
};

export type ManaOptions = ValuesOf<typeof manaOptions>;
