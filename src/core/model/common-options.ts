import { masteryOptions } from "../mastery/options";
import { boolean, choice, number, onlyOn, table, type ValuesOf } from "./option";
import { PRIEST_SLOTS, range, TOP_SPELL_LEVEL, WIZARD_SLOTS } from "./tables";

const SLOT_COLUMNS = ["fromLevel", ...range(1, TOP_SPELL_LEVEL).map((level) => `level${level}`)];
const SLOT_BOUNDS = { min: 0, max: 100 };

/** Options that hold under every ruleset. */
export const commonOptions = {
  npcs: boolean(false),
  pact: onlyOn("5e", boolean(false)),
  playersNoCost: boolean(true),
  tide: number(0, -10, 10),
  privateBalance: boolean(true),
  bareTime: onlyOn("adnd", choice("segments", "rounds")),
  shortRestHours: number(1, 0, 1000, true),
  longRestHours: number(8, 0, 1000, true),
  saveDc: onlyOn("5e", number(12, 1, 40)),
  // A movement of 0% stands for the crawl of severe fatigue: 1 of the usual 12, or 5 feet.
  fatiguePenalties: table(
    [
      [1, 0, 0, 75, 1, 0],
      [2, 1, 0, 50, 1, 0],
      [3, 2, 1, 25, 0, 10],
      [4, 4, 3, 0, 0, 60],
    ],
    ["category", "attackPenalty", "armourPenalty", "movementPercent", "restRounds", "restMinutes"],
    { min: 0, max: 10_000 },
  ),
  wizardSlots: onlyOn("adnd", table(WIZARD_SLOTS, SLOT_COLUMNS, SLOT_BOUNDS)),
  priestSlots: onlyOn("adnd", table(PRIEST_SLOTS, SLOT_COLUMNS, SLOT_BOUNDS)),
  ...masteryOptions,
  castingRanks: table(
    [
      [9, 5, 3, 1, 0],
      [20, 7, 4, 3, 2],
      [30, 9, 5, 5, 4],
    ],
    ["fromLevel", "slots", "castsPerTwoRounds", "perDie", "savePenalty"],
    SLOT_BOUNDS,
  ),
};

export type CommonOptions = ValuesOf<typeof commonOptions>;
