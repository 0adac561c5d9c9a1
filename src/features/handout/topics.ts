/**
 * What the handout says of a ruleset, by the options that it has. An option is told by its string under `handout.option`,
 * whose blanks are options too, and a list or a table is drawn beneath. One that is off, 0 or blank is left out.
 */
import type { Table } from "../../core/model/tables";

/** The options in force, and `tiredByRule` if a custom rule causes fatigue. */
export type Values = Record<string, unknown>;

export interface Topic {
  id: string;
  /** In the order told. A pair is told only if its test holds. */
  options: (string | [name: string, holds: (values: Values) => unknown])[];
}

export const isSet = (value: unknown): boolean =>
  typeof value === "object" && value ? Object.keys(value).length > 0 : Boolean(value);

const usesBase = ({ maxFormula }: Values) => !maxFormula || (maxFormula as string).includes("@base");
const rollsPool = (values: Values) => usesBase(values) && !isSet(values.maxTable);
const ownRecovery = ({ hourly }: Values) => !isSet(hourly);
const tires = ({ fatigue }: Values) => fatigue === true;
const raises = (name: string) => (values: Values) =>
  tires(values) && (values[name] as Table | undefined)?.some(([, categories]) => categories);
const style = (wanted: string) => (values: Values) => values.style === wanted;
const belowTen = (name: string): [string, (values: Values) => boolean] => [name, (values) => Number(values[name]) < 10];
const each = (holds: (values: Values) => unknown, names: string): Topic["options"] =>
  names.split(" ").map((name) => [name, holds]);

export const TOPICS: Topic[] = [
  {
    id: "pool",
    options: [
      "poolName",
      "maxFormula",
      ["maxTable", usesBase],
      ...each(rollsPool, "levelUp levelDice intelligenceBonus abilityBonus specialistBonus minimumPool"),
      "schoolPercent",
      "sorceryFromPool",
    ],
  },
  {
    id: "costs",
    options: ["costs", belowTen("slotsFrom"), "repeats", "freeMagicFactor", "bookTimeFactor", "hpPerPoint"],
  },
  {
    id: "checks",
    options: [
      "style",
      ["bandTable", style("bands")],
      ...each(style("die"), "dieLevelCap masteredShift"),
      ...each(style("straight"), "checkSkill checkProficiency"),
      belowTen("dailyFrom"),
      "halfCasters",
      ["academic", style("bands")],
      "sorceryReroll",
    ],
  },
  { id: "boosts", options: ["mostBoosts", "mostLimits", "powerPoints", "totalFactors", "overreachFactor"] },
  {
    id: "recovery",
    options: [
      "hourly",
      ...each(ownRecovery, "recoveryFlat recoveryPercent sleepHours napPercent"),
      ..."shortRest longRest burnout hitDice arcaneRecovery".split(" "),
    ],
  },
  { id: "preparing", options: ["attuneRestHours", "heldPerLevel", "forgetting"] },
  {
    id: "fatigue",
    options: [
      ...each(tires, "fatigueTable tiredRaise"),
      ...["woundRaise", "drainRaise"].flatMap((name) => each(raises(name), name)),
      ...each((values) => tires(values) || values.tiredByRule, "fatiguePenalties mortal"),
    ],
  },
];
