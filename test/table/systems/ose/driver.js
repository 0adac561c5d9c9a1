const CLASS_NAMES = { wizard: "Magic-User", priest: "Cleric" };
const SAVES = ["death", "wand", "paralysis", "breath", "spell"];
const valued = (values) => Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { value }]));

/** A class item of release 3. `slotsFrom` is the first level at which its table has a slot. */
export function classData(name, level, { slotsFrom = Infinity, ...system } = {}) {
  const levels = Array.from({ length: 14 }, (_, index) => ({ spellSlots: index + 1 >= slotsFrom ? { 1: 1 } : {} }));
  return { name, type: "class", system: { level, levels, ...system } };
}

export function casterData({ name, class: kind, level, int, wis, hp, maxHp, save, str = 10 }) {
  return {
    name,
    type: "character",
    system: {
      details: { class: CLASS_NAMES[kind] ?? kind, level },
      scores: valued({ str, int, wis, dex: 10, con: 10, cha: 10 }),
      hp: { value: hp, max: maxHp },
      saves: valued(Object.fromEntries(SAVES.map((key) => [key, save]))),
      spells: { enabled: kind in CLASS_NAMES },
    },
  };
}

export async function addSpell(actor, { name, level, prepared }) {
  const copies = prepared ? 1 : 0;
  const data = { name, system: { lvl: level, class: actor.system.details.class, memorized: copies, cast: copies } };
  const known = actor.items.getName(name);
  if (known) await known.update(data);
  return known ?? (await actor.createEmbeddedDocuments("Item", [{ ...data, type: "spell" }]))[0];
}

export const cast = (_actor, item) => item.spendSpell({ skipDialog: true });

export function set(actor, { hp, int, level }) {
  const changes = { "system.hp.value": hp, "system.scores.int.value": int, "system.details.level": level };
  return actor.update(Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)));
}

export const read = (actor) => ({
  hp: actor.system.hp.value,
  int: actor.system.scores?.int.value,
  slots: actor.items.reduce((total, item) => total + (item.system.cast ?? 0), 0),
});
