import type { ClassAndLevel } from "../../core/mastery/training";
import type { CastingClass, Creature, Spell } from "../../core/model/creature";
import { readSchools, SCHOOLS } from "../../core/model/school";
import { chanceToRoll } from "../../core/model/tables";
import { flagPath } from "../../foundry/flags";
import { withNotes } from "../../foundry/spell-notes";
import { careerOf, castingClasses, splitClasses, type ClassLevel } from "./classes";
import { numberAt, textAt } from "./data";
import type { FactName, OldSchoolSystem } from "./system";

/** A first-level wizard's save, for an actor with none. */
export const USUAL_SAVE = 14;

export const typedPath = (fact: FactName): string => flagPath(`facts.${fact}`);

/** Where a fact is kept: on the sheet, unless it was typed on the tab or the sheet has no place for it. */
export function pathOf(system: OldSchoolSystem, actor: Actor, fact: FactName): string {
  const typed = typedPath(fact);
  return textAt(actor, typed) && system.typed(actor).includes(fact) ? typed : system.paths(actor)?.[fact] || typed;
}

const numberOf = (system: OldSchoolSystem, actor: Actor, fact: FactName) =>
  numberAt(actor, pathOf(system, actor, fact));

function classLevels(system: OldSchoolSystem, actor: Actor): ClassLevel[] {
  const text = (fact: FactName) => textAt(actor, pathOf(system, actor, fact));
  return system.classes?.(actor) ?? splitClasses(text("class"), text("level"));
}

export const careersOf = (system: OldSchoolSystem, actor: Actor): ClassAndLevel[] =>
  classLevels(system, actor).map(careerOf);

function classesOf(system: OldSchoolSystem, actor: Actor): CastingClass[] {
  return castingClasses(classLevels(system, actor), () => {
    const callings = system
      .spells(actor)
      .map(system.spellReader(actor))
      .map(({ calling }) => calling);
    if (callings.length === 0) return undefined;
    return callings.filter((calling) => calling === "priest").length * 2 > callings.length ? "priest" : "wizard";
  });
}

/** The d20 roll that passes a save versus paralyzation. */
export const saveNeeded = (system: OldSchoolSystem, actor: Actor): number =>
  (numberOf(system, actor, "save") ?? USUAL_SAVE) - (system.saveBonus?.(actor) ?? 0);

/** No system has a field for it, but a specialist's class is named after the school. */
const schoolOfClass = (classes: CastingClass[]): string | undefined =>
  SCHOOLS.find((school) =>
    classes.some(({ calling, name }) => calling === "wizard" && readSchools(name).includes(school)),
  );

export function readCreature(system: OldSchoolSystem, actor: Actor): Creature | undefined {
  const paths = system.paths(actor);
  if (!paths) return undefined;
  const [int, wis, value, max] = (["int", "wis", "hp", "maxHp"] as const).map((fact) => numberOf(system, actor, fact));
  const classes = classesOf(system, actor);
  return {
    name: actor.name,
    npc: system.isNpc(actor),
    classes,
    // A score of 0 is one not yet rolled.
    scores: { int: int || undefined, wis: wis || undefined },
    hp: value !== undefined && max ? { value, max } : undefined,
    saveChance: () => chanceToRoll(saveNeeded(system, actor), 20),
    school: textAt(actor, paths.school) || schoolOfClass(classes),
    surprised: actor.statuses.has("surprised"),
    readsMagic: actor.appliedEffects.some(({ name }) => /read magic/i.test(name)),
  };
}

/** Listing the spells is slow, and is needed only for one that is not among the actor's own items. */
export function spellItem(system: OldSchoolSystem, actor: Actor, id: string): Item | undefined {
  const own = actor.items.get(id);
  return own?.type === system.spellType() ? own : system.spells(actor).find((item) => item.id === id);
}

export function readSpells(system: OldSchoolSystem, actor: Actor, items: Item[]): Spell[] {
  const classes = classesOf(system, actor);
  const readSpell = system.spellReader(actor);
  return items.map((item) => {
    const { calling, ...read } = readSpell(item);
    return withNotes(item, {
      id: item.id ?? "",
      name: item.name,
      img: item.img ?? undefined,
      source: "book",
      school: "",
      time: "",
      prepared: false,
      learned: true,
      ...read,
      // A spell filed under a class that the actor lacks is the caster's own, or it would cost nothing.
      calling: classes.some((each) => each.calling === calling) ? calling : undefined,
    });
  });
}
