import { casterLevelFor } from "./caster";
import { readTime } from "./casting-time";
import type { Spell } from "./creature";
import type { CastParameters, RuleContext } from "./ruleset";
import { TOP_SPELL_LEVEL } from "./tables";

export const isSpellLevel = (level: number): boolean =>
  Number.isInteger(level) && level >= 0 && level <= TOP_SPELL_LEVEL;

/** More slots than any caster has. */
export const MOST_SLOTS = 30;

export const areSlotLevels = (levels: number[]): boolean =>
  levels.length > 0 && levels.length <= MOST_SLOTS && levels.every((level) => level > 0 && isSpellLevel(level));

/** Stands for any plain use of a slot of this level. */
export const slotAsSpell = (level: number, name = ""): Spell => ({
  id: "",
  name,
  level,
  source: "feature",
  school: "",
  time: "",
  prepared: true,
  learned: true,
});

/** The spell as written. */
export const baseParameters = ({ caster, options }: RuleContext, spell: Spell, level: number): CastParameters => ({
  level,
  casterLevel: casterLevelFor(caster, spell),
  extraScaling: 0,
  savePenalty: 0,
  perDie: 0,
  time: readTime(spell.time, options.bareTime),
});

/** A name as the ledger keeps it, so that no name can make an entry large. */
export const shortName = (name: string): string => (name.length > 32 ? `${name.slice(0, 31)}…` : name);
