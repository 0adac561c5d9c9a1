import type { CasterType, CastingClass, Creature, Spell } from "../../core/model/creature";
import { sum } from "../../core/model/tables";
import type { CasterSnapshot } from "../../core/service/reader";
import { runtime } from "../../foundry/runtime";
import { withNotes } from "../../foundry/spell-notes";
import { asActor5e, config, isPact } from "./system";
import type { Activity, Actor5e, ClassItem, Item5e } from "./types";

const CALLINGS: Partial<Record<string, CasterType>> = { wizard: "wizard", cleric: "priest", druid: "priest" };

export const FONT_OF_MAGIC = "font-of-magic";

export function casterOf(actor: Actor5e): CasterSnapshot | undefined {
  const snapshot = runtime.casters.read(actor);
  return snapshot.status === "caster" ? snapshot : undefined;
}

export const featureOf = (actor: Actor5e, identifier: string) =>
  actor.items.contents.find((item) => item.type === "feat" && item.identifier === identifier);

export const spellItems = (actor: Actor5e) => actor.items.contents.filter((item) => item.type === "spell");

const slotClasses = (actor: Actor5e) =>
  Object.values(actor.spellcastingClasses).filter(
    ({ spellcasting }) => config().spellcasting[spellcasting.type ?? ""]?.slots,
  );

const readClass = ({
  identifier,
  name,
  system,
  spellcasting: { type, progression, ability },
}: ClassItem): CastingClass => ({
  id: identifier,
  name,
  level: system.levels,
  calling: CALLINGS[identifier] ?? "other",
  progression: isPact(type) ? "pact" : ["half", "third", "artificer"].includes(progression) ? "partial" : "full",
  ability,
});

/** dnd5e keeps no caster level on a character, so its own rounding is run again. */
function slotLevelOf(actor: Actor5e, classes: ClassItem[]): number {
  const ordinary = classes.filter(({ spellcasting }) => !isPact(spellcasting.type));
  const progression = Object.fromEntries(ordinary.map(({ spellcasting }) => [String(spellcasting.type), 0]));
  for (const cls of ordinary) {
    const count = ordinary.filter(({ spellcasting }) => spellcasting.type === cls.spellcasting.type).length;
    actor.constructor.computeClassProgression(progression, cls, { actor, count });
  }
  return sum(Object.values(progression));
}

function readCasting(actor: Actor5e): Pick<Creature, "classes" | "slotLevel"> {
  const classes = slotClasses(actor);
  const { spell, spellcasting: ability } = actor.system.attributes;
  if (classes.length > 0 || !actor.system.isNPC || !spell.level) {
    return { classes: classes.map(readClass), slotLevel: slotLevelOf(actor, classes) };
  }
  const calling = ability === "int" ? "wizard" : ability === "wis" ? "priest" : "other";
  const ordinary = !!actor.system.spells.spell1?.max || !actor.system.spells.pact?.max;
  const progression = ordinary ? "full" : "pact";
  const id = calling === "wizard" ? calling : "npc";
  return {
    classes: [{ id, name: actor.name, level: spell.level, calling, progression, ability }],
    slotLevel: ordinary ? spell.level : 0,
  };
}

/** Bonus dice, such as Bless's, are left out. */
function saveChance(actor: Actor5e, dc: number): number {
  const { value = 0, roll } = actor.system.abilities.con?.save ?? {};
  const penalty: { exhaustion?: number } = {};
  actor.addRollExhaustion([], penalty);
  const chance = Math.clamp((21 - dc + value + (penalty.exhaustion ?? 0)) / 20, 0, 1);
  if (!roll?.mode) return chance;
  return roll.mode > 0 ? 1 - (1 - chance) ** 2 : chance ** 2;
}

function skillTotal({ system }: Actor5e, name: string): number | undefined {
  const wanted = name.trim().toLowerCase();
  const skills = Object.entries(config().skills ?? {});
  const [key = wanted] = skills.find(([, skill]) => [skill.label.toLowerCase(), skill.fullKey].includes(wanted)) ?? [];
  return system.skills?.[key]?.total;
}

export function readCreature(document: Actor): Creature | undefined {
  const actor = asActor5e(document);
  if (!actor.system.isCreature) return undefined;
  const { abilities, attributes, isNPC } = actor.system;
  return {
    ...readCasting(actor),
    name: actor.name,
    npc: !!isNPC,
    scores: Object.fromEntries(Object.entries(abilities).map(([key, ability]) => [key, ability?.value])),
    hp: { value: attributes.hp.value, max: attributes.hp.effectiveMax },
    saveChance: (dc) => saveChance(actor, dc),
    skill: (name) => skillTotal(actor, name),
    surprised: actor.statuses.has("surprised"),
    proficiency: attributes.prof ?? undefined,
    exhaustion: attributes.exhaustion,
    hitDice: attributes.hd.value,
    sorceryPoints: featureOf(actor, FONT_OF_MAGIC)?.system.uses.value,
    arcaneRecovery: !!featureOf(actor, "arcane-recovery"),
  };
}

/** Classes made before dnd5e had a formula for it prepare all the same. */
const prepares = ({ identifier, spellcasting }: ClassItem) =>
  identifier in CALLINGS || !!spellcasting.preparation.formula;

function isPrepared({ actor, system }: Item5e): boolean {
  if (system.prepared > 0 || system.level === 0) return true;
  const own = actor.classes[system.classIdentifier];
  return !(own ? [own] : slotClasses(actor)).some(prepares);
}

/** An item's cast of a spell uses a copy whose method says "spell", so the method alone does not tell. */
export const usesSlots = ({ type, flags, system }: Item5e) =>
  type === "spell" && !flags.dnd5e?.cachedFor && !!config().spellcasting[system.method]?.slots;

/** The first activity that casts the spell, rather than following it up. */
export const castingActivity = ({ system }: Item5e) =>
  system.activities?.contents.find(
    ({ canUse, consumption, type }) => canUse && type !== "forward" && consumption.spellSlot,
  );

export function readSpell(item: Item5e, activity: Activity | undefined = castingActivity(item)): Spell {
  const { level, school } = item.system;
  const { type, value } = (activity ?? item.system).activation;
  const counted = ["minute", "hour", "day"].includes(type);
  return withNotes(item as unknown as Item, {
    id: item.id,
    name: item.name,
    img: item.img,
    level,
    source: "book",
    school: config().spellSchools[school]?.fullKey ?? school,
    time: counted ? `${value ?? 1} ${type}` : type === "bonus" ? "bonus action" : type,
    prepared: isPrepared(item),
    learned: true,
  });
}

export const readBook = (actor: Actor): Spell[] =>
  spellItems(asActor5e(actor))
    .filter(usesSlots)
    .map((item) => readSpell(item));
