import { sum } from "es-toolkit";
import type { CommonOptions } from "./common-options";
import type { CastingClass, Creature, Edition, Spell } from "./creature";
import type { Modifier } from "./modifier";
import { FIFTH_EDITION_SLOTS, rowFor, type Row } from "./tables";

/** A creature as its ruleset sees it. */
export interface Caster extends Creature {
  edition: Edition;
  /** Seconds in a round. */
  round: number;
  /** Only the classes that the ruleset covers, the highest first. */
  classes: [CastingClass, ...CastingClass[]];
  /** In AD&D, its other casting classes, which keep their slots. Only custom rules touch their spells. */
  slotClasses?: CastingClass[];
  level: number;
  /** Blank unless a specialist. */
  school: string;
  opposedSchools: string;
  castingSlots: number;
  modifiers: readonly Modifier[];
}

const HIGHEST_PACT_SPELL = 5;

export const pactLevels = (classes: CastingClass[]): number =>
  sum(classes.filter(({ progression }) => progression === "pact").map(({ level }) => level));

interface View {
  caster: Caster;
  options: CommonOptions;
}

/** The covered class that casts this spell. Missing when the spell belongs to a class that keeps its slots. */
export function classFor({ classes, edition }: Caster, spell: Pick<Spell, "calling">): CastingClass | undefined {
  return edition === "5e" || !spell.calling ? classes[0] : classes.find(({ calling }) => calling === spell.calling);
}

/** The class that casts this spell, whether the ruleset covers it or it keeps its slots. */
export const anyClassFor = (caster: Caster, spell: Pick<Spell, "calling">): CastingClass | undefined =>
  classFor(caster, spell) ?? caster.slotClasses?.find(({ calling }) => calling === spell.calling);

/** The level that a spell is cast as. In AD&D a mage 4 / cleric 9 casts a mage's spell as a 4th-level mage. */
export const casterLevelFor = (caster: Caster, spell: Pick<Spell, "calling">): number =>
  caster.edition === "5e" ? caster.level : (anyClassFor(caster, spell)?.level ?? caster.level);

/** Slots by spell level, from 1, in the table of the class that casts the spell. */
export function slotsFor({ caster, options }: View, spell: Pick<Spell, "calling"> = {}): Row {
  if (caster.classes[0].progression === "none") return [];
  if (caster.edition === "5e") return rowFor(FIFTH_EDITION_SLOTS, caster.level);
  const { calling, level } = anyClassFor(caster, spell) ?? caster.classes[0];
  return rowFor(calling === "priest" ? options.priestSlots : options.wizardSlots, level);
}

/** From the class's table, or from a higher slot that an item or effect gives. */
export function highestLevel(view: View, spell: Pick<Spell, "calling"> = {}): number {
  const { classes, level, highestSlot = 0 } = view.caster;
  const highestIn = (slots: Row) => Math.max(highestSlot, slots.findLastIndex((slot) => slot > 0) + 1);
  const pact = pactLevels(classes);
  if (pact === 0) return highestIn(slotsFor(view, spell));
  // Pact levels add to the pool, but reach no higher than pact slots do.
  const pactSpell = Math.min(HIGHEST_PACT_SPELL, Math.ceil(pact / 2));
  return Math.max(pactSpell, highestIn(rowFor(FIFTH_EDITION_SLOTS, level - pact)));
}

export const highestOfAll = (view: View): number =>
  Math.max(...view.caster.classes.map((each) => highestLevel(view, each)));

export const scoreOf = (caster: Caster, ability: string): number => caster.scores[ability] ?? 10;

export const abilityFor = (caster: Caster, spell: Pick<Spell, "calling">): string =>
  (anyClassFor(caster, spell) ?? caster.classes[0]).ability;

/** Fifth edition's modifier, on any edition. */
export const abilityModifier = (score = 10): number => Math.floor((score - 10) / 2);

export const modifierOf = (caster: Caster, ability: string): number => abilityModifier(scoreOf(caster, ability));

export const proficiencyAt = (level: number): number => 2 + Math.floor((level - 1) / 4);

/** An NPC's comes from its caster level, and not from its challenge rating. */
export function proficiencyOf({ level, npc, proficiency }: Caster): number {
  const byLevel = proficiencyAt(level);
  return npc ? byLevel : (proficiency ?? byLevel);
}

/** The `@` names that every formula of the house rules knows. Roll data differs from system to system, and these do not. */
export const CASTER_NAMES = ["casterLevel", "highestLevel", "castingMod", "proficiency"] as const;

export const casterData = (view: View, spell: Pick<Spell, "calling"> = {}) =>
  ({
    casterLevel: view.caster.level,
    highestLevel: highestLevel(view, spell),
    castingMod: modifierOf(view.caster, abilityFor(view.caster, spell)),
    proficiency: proficiencyOf(view.caster),
  }) satisfies Record<(typeof CASTER_NAMES)[number], number>;
