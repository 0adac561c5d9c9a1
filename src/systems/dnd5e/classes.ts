/** Reads a character's casting classes. */
import { sum } from "es-toolkit";
import type { CasterType, CastingClass } from "../../core/model/creature";
import { config, isPact } from "./system";
import type { Actor5e, ClassItem } from "./types";

const CASTER_TYPES: Partial<Record<string, CasterType>> = { wizard: "wizard", cleric: "priest", druid: "priest" };

export const slotClasses = (actor: Actor5e): ClassItem[] =>
  Object.values(actor.spellcastingClasses).filter(
    ({ spellcasting }) => config().spellcasting[spellcasting.type ?? ""]?.slots,
  );

/** Classes made before dnd5e had a formula for it prepare all the same. */
export const prepares = ({ identifier, spellcasting }: ClassItem): boolean =>
  identifier in CASTER_TYPES || !!spellcasting.preparation.formula;

export function readClass({ identifier, name, system, spellcasting }: ClassItem): CastingClass {
  const { type, progression, ability } = spellcasting;
  return {
    id: identifier,
    name,
    level: system.levels,
    calling: CASTER_TYPES[identifier] ?? "other",
    progression: isPact(type) ? "pact" : ["half", "third", "artificer"].includes(progression) ? "partial" : "full",
    ability,
  };
}

/** dnd5e keeps no caster level on a character, so its own rounding is run again. */
export function slotLevelOf(actor: Actor5e, classes: ClassItem[]): number {
  const ordinary = classes.filter(({ spellcasting }) => !isPact(spellcasting.type));
  const progression = Object.fromEntries(ordinary.map(({ spellcasting }) => [String(spellcasting.type), 0]));
  for (const cls of ordinary) {
    const count = ordinary.filter(({ spellcasting }) => spellcasting.type === cls.spellcasting.type).length;
    actor.constructor.computeClassProgression(progression, cls, { actor, count });
  }
  return sum(Object.values(progression));
}
