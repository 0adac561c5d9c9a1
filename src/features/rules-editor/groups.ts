import { masteryOptions } from "../../core/mastery/options";
import type { Edition } from "../../core/model/creature";

const names = (list: string) => list.split(" ");

/** The options that most tables touch. They stand first, unfolded. */
const POPULAR = names(
  "npcs privateBalance playersNoCost style burnout hitDice fatigue levelUp minimumPool forgetting poolName costs repeats",
);
const POPULAR_ON: Record<Edition, string[]> = {
  "5e": names("pact halfCasters"),
  adnd: names("bareTime weaponMastery castingMastery"),
};

/** The rest, folded away by subject. An option that is listed nowhere goes under "other". */
const SUBJECTS = {
  pool: names("levelDice maxTable maxFormula intelligenceBonus bonusLevels schoolPercent abilityBonus specialistBonus"),
  costs: names("slotsFrom repeatsFrom repeatFactor hpPerPoint freeMagicFactor"),
  recovery: names("shortRest longRest hourly recoveryFlat recoveryPercent sleepHours napHours napPercent"),
  time: names("bareTime shortRestHours longRestHours"),
  tide: ["tide"],
  fatigue: names("mortal fatigueTable tiredRaise woundRaise drainRaise unconsciousDie saveDc fatiguePenalties"),
  boosts: [
    ...names("boostPercent mostBoosts limitPercent mostLimits reducedPowerDivisor"),
    ...names("powerPoints totalFactors totalSavePenalty totalPerDie"),
  ],
  memory: names("attuneRestHours studyMinutes learnChance learnAbove heldPerLevel bookTimeFactor"),
  overreach: names("overreachFactor fizzlePercent lossPercent"),
  bands: names("bandDc bandTable academic"),
  die: [
    ...names("dieFaces dieTarget dieLevelCap diePerSpellLevel dieLowUpTo dieVeteranFrom dieMostBonus"),
    ...names("masteredShift opposedShift"),
  ],
  straight: names("baseDc checkSkill checkProficiency"),
  features: names("sorceryFromPool arcaneRecovery sorceryReroll secondRecoveryFrom flatRecoveryDivisor sorceryPrices"),
  classes: names("pact halfCasters dailyFrom wizardSlots priestSlots"),
  mastery: [...Object.keys(masteryOptions), "castingRanks"],
};

export function subjectOf(name: string, edition: Edition): string | undefined {
  if (POPULAR.includes(name) || POPULAR_ON[edition].includes(name)) return undefined;
  return Object.entries(SUBJECTS).find(([, listed]) => listed.includes(name))?.[0] ?? "other";
}

/** Sorts a section's options into groups, in the order shown. The first group has no subject. */
export function groupOptions(options: string[], edition: Edition): { subject?: string; names: string[] }[] {
  return [undefined, ...Object.keys(SUBJECTS), "other"]
    .map((subject) => ({ subject, names: options.filter((name) => subjectOf(name, edition) === subject) }))
    .filter((group) => group.names.length > 0);
}
