import { actorData, advancement, classData, slotFor, spellData } from "./data.js";
import { pressCast } from "./documents.js";
import { slotsPath, storedSlots } from "./features.js";
import { clickRest, clickSpell, slotsOf } from "./sheet.js";

const SPECIALISTS = {
  abjuration: "Abjurer",
  alteration: "Transmuter",
  conjuration: "Conjurer",
  divination: "Diviner",
  enchantment: "Enchanter",
  evocation: "Invoker",
  illusion: "Illusionist",
  necromancy: "Necromancer",
};

const magicOf = (actor) => (actor.system.spellInfo.level.divine.value ? "divine" : "arcane");

export function casterData({ class: kind, level, school, ...rest }) {
  const magic = { wizard: "arcane", priest: "divine" }[kind];
  const name = { wizard: SPECIALISTS[school?.toLowerCase()] ?? "Mage", priest: "Cleric" }[kind] ?? kind;
  return actorData({ ...rest, classes: [classData(name, level, { magic })], levels: magic && { [magic]: level } });
}

export async function addSpell(actor, { name, level, school, time, prepared }) {
  const magic = magicOf(actor);
  const type = magic === "divine" ? "Divine" : "Arcane";
  const data = {
    name,
    type: "spell",
    system: spellData(name, level, { type, school: school ?? "", castingTime: time }).system,
  };
  const known = actor.items.getName(name);
  if (known) await known.update(data);
  const item = known ?? (await actor.createEmbeddedDocuments("Item", [data]))[0];

  const slots = Object.values(storedSlots(actor)[magic]?.[level] ?? {});
  const held = slots.findIndex(({ id }) => id === item.id);
  if (prepared === held >= 0) return item;
  const slot = prepared ? slotFor(item.toObject()) : { id: null, name: null, cast: false };
  await actor.update({ [`${slotsPath()}.${magic}.${level}.${prepared ? slots.length : held}`]: slot });
  return item;
}

/** Clicks the spell, and presses Cast on its card if that card came with a slot. */
export async function cast(actor, item) {
  game.ars.lastCard = undefined;
  const slot = slotsOf(actor).find(({ id, cast }) => id === item.id && !cast);
  await clickSpell(actor, item, slot, { ctrlKey: true });
  if (game.ars.lastCard?.slotType) await pressCast(game.ars.lastCard);
}

export async function set(actor, { hp, int, level }) {
  if (hp !== undefined) await actor.update({ "system.attributes.hp.value": hp });
  if (int !== undefined) await actor.update({ "system.abilities.int.value": int });
  if (level === undefined) return;
  // As in ARS, the class moves first and the caster level follows in a later write.
  await actor.classes[0].update({ "system.advancement": advancement(level) });
  await actor.update({ [`system.spellInfo.level.${magicOf(actor)}.value`]: level });
}

export const rests = ["long"];
export const rest = clickRest;

export const read = (actor) => ({
  hp: actor.system.attributes.hp.value,
  int: actor.system.abilities.int.value,
  slots: slotsOf(actor).filter(({ name, cast }) => name && !cast).length,
});
