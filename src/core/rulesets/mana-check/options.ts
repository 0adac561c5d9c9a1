import { boolean, choice, number, numbers, onlyOn, table, text, type ValuesOf } from "../../model/option";
import { strainOptions } from "../../model/strain";

const SHIFT = [-10, 10] as const;

// prettier-ignore
export const checkOptions = {
  style: choice("bands", "die", "straight"),
  halfCasters: boolean(false),
  burnout: boolean(false),
  hitDice: boolean(false),
  arcaneRecovery: onlyOn("5e", choice("reroll", "flat", "off")),
  sorceryReroll: onlyOn("5e", boolean(false)),
  academic: boolean(false),
  dailyFrom: number(6, 1, 10),

  bandDc: number(10, 1, 40),
  // The highest easy and the highest standard spell level. The rest are hard.
  bandTable: table(
    [[1, 0, 0], [2, 0, 1], [4, 1, 2], [5, 2, 2], [6, 2, 3], [9, 3, 4]],
    ["fromLevel", "easyUpTo", "standardUpTo"],
    { min: 0, max: 100 },
  ),

  dieFaces: number(6, 2, 100),
  dieTarget: number(4, 1, 100),
  dieLevelCap: number(10, 1, 100),
  diePerSpellLevel: number(2, 0, 10),
  dieLowUpTo: number(3, 0, 9),
  dieVeteranFrom: number(18, 1, 100),
  dieMostBonus: number(1, 0, 100),
  masteredShift: number(1, ...SHIFT),
  opposedShift: number(-1, ...SHIFT),

  baseDc: number(10, 0, 40),
  checkSkill: onlyOn("5e", text()),
  checkProficiency: boolean(false),

  secondRecoveryFrom: onlyOn("5e", number(12, 1, 100)),
  flatRecoveryDivisor: onlyOn("5e", number(6, 1, 100)),
  sorceryPrices: onlyOn("5e", numbers([2, 3, 5, 6, 7], { counts: "spellLevel", first: 1 }, { min: 1, max: 100 })),
  ...strainOptions(),
};

export type CheckOptions = ValuesOf<typeof checkOptions>;
