import {
  callingOf,
  castingClasses,
  proficiencyClass,
  specialistSchool,
  splitClasses,
  whyNoClass,
  type ActorClass,
} from "../../core/adnd/classes";
import { USUAL_SAVE } from "../../core/adnd/saves";
import type { ClassAndLevel } from "../../core/mastery/training";
import type { CastingClass, Creature, Spell } from "../../core/model/creature";
import { chanceToRoll } from "../../core/model/tables";
import { flagPath } from "../../foundry/flags";
import { t } from "../../foundry/i18n";
import { withNotes } from "../../foundry/spell-notes";
import { numberAt, textAt } from "../../foundry/untyped";
import { scalesWithLevel, spellRoll } from "./spell-roll";
import { ABILITIES, type ActorField, type OldSchoolSystem } from "./system";
import { dictionary } from "./words/setting";

/** The flag is called "facts" in released worlds. */
export const typedPath = (field: ActorField): string => flagPath(`facts.${field}`);

/** What was typed on the tab for a field, or nothing. */
export const typedText = (system: OldSchoolSystem, actor: Actor, field: ActorField): string =>
  system.typedFields(actor).includes(field) ? textAt(actor, typedPath(field)) : "";

/** Where a field is kept: on the sheet, unless it was typed on the tab or the sheet has no place for it. */
export const pathOf = (system: OldSchoolSystem, actor: Actor, field: ActorField): string =>
  (!typedText(system, actor, field) && system.paths(actor)?.[field]) || typedPath(field);

const numberOf = (system: OldSchoolSystem, actor: Actor, field: ActorField) =>
  numberAt(actor, pathOf(system, actor, field));

export function actorClasses(system: OldSchoolSystem, actor: Actor): ActorClass[] {
  const isTyped = typedText(system, actor, "class") || typedText(system, actor, "level");
  const text = (field: ActorField) => textAt(actor, pathOf(system, actor, field));
  return (!isTyped && system.classes?.(actor)) || splitClasses(text("class"), text("level"));
}

export const proficiencyClasses = (system: OldSchoolSystem, actor: Actor): ClassAndLevel[] =>
  system.paths(actor) ? actorClasses(system, actor).map((each) => proficiencyClass(each, dictionary())) : [];

function castingClassesOf(
  system: OldSchoolSystem,
  actor: Actor,
  classes = actorClasses(system, actor),
): CastingClass[] {
  const spellLists = () =>
    system
      .spells(actor)
      .map(system.spellReader(actor))
      .map(({ list }) => list);
  return castingClasses(classes, dictionary(), spellLists).map((each) =>
    each.name ? each : { ...each, name: t(`column.${each.calling}`) },
  );
}

/** The d20 roll that passes a save versus paralyzation. */
export const saveNeeded = (system: OldSchoolSystem, actor: Actor): number =>
  (numberOf(system, actor, "save") ?? USUAL_SAVE) - (system.saveBonus?.(actor) ?? 0);

export function readCreature(system: OldSchoolSystem, actor: Actor): Creature | undefined {
  const paths = system.paths(actor);
  if (!paths) return undefined;
  const [value, max] = [numberOf(system, actor, "hp"), numberOf(system, actor, "maxHp")];
  const scoreOf = (ability: (typeof ABILITIES)[number]) =>
    ability === "int" || ability === "wis" ? numberOf(system, actor, ability) : numberAt(actor, paths[ability]);
  const allClasses = actorClasses(system, actor);
  const classes = castingClassesOf(system, actor, allClasses);
  const school = textAt(actor, paths.school);
  return {
    name: actor.name,
    npc: system.isNpc(actor),
    classes,
    whyNoClass: classes.length === 0 ? whyNoClass(allClasses, dictionary()) : undefined,
    level: Math.max(1, ...allClasses.map(({ level }) => level)),
    // A score of 0 has not been rolled yet.
    scores: Object.fromEntries(ABILITIES.map((ability) => [ability, scoreOf(ability) || undefined])),
    hp: value !== undefined && max ? { value, max } : undefined,
    saveChance: () => chanceToRoll(saveNeeded(system, actor), 20),
    school: school ? dictionary().schools(school) : specialistSchool(classes, dictionary()),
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
  const callings = castingClassesOf(system, actor).map(({ calling }) => calling);
  const readSpell = system.spellReader(actor);
  const words = dictionary();
  return items.map((item) => {
    const { list, ...fromSystem } = readSpell(item);
    const roll = spellRoll(system, actor, item);
    const spell = withNotes(item, {
      id: item.id ?? "",
      name: item.name,
      img: item.img ?? undefined,
      source: "book",
      calling: callingOf(list, words),
      school: "",
      time: "",
      prepared: words.isPrepared(system.preparedText?.(item) ?? ""),
      learned: true,
      ...fromSystem,
      ...(roll && { hasDamage: roll.isDamage, scales: scalesWithLevel(roll) }),
    });
    return {
      ...spell,
      school: words.schools(spell.school),
      time: words.time(spell.time),
      // A spell from the list of a class that the actor lacks counts as the caster's own. Otherwise it would be free.
      calling: callings.find((calling) => calling === spell.calling),
    };
  });
}
