import { slotsAt } from "../data/spellcasting.js";
import { capitalize } from "../utils.js";
import { idOf, spell } from "./spells.js";

/** Hit die, progression and casting ability. */
const CLASSES = {
  cleric: ["d8", "full", "wis"],
  druid: ["d8", "full", "wis"],
  fighter: ["d10", "none", ""],
  paladin: ["d10", "half", "cha"],
  sorcerer: ["d6", "full", "cha"],
  warlock: ["d8", "pact", "cha"],
  wizard: ["d6", "full", "int"],
};

export function classItem(identifier, levels) {
  const [denomination, progression, ability] = CLASSES[identifier];
  const spellcasting = {
    progression,
    ability,
    preparation: { formula: ability && `@classes.${identifier}.levels + 4` },
  };
  const system = { identifier, levels, hd: { denomination, spent: 0 }, spellcasting };
  return { _id: idOf(identifier), name: capitalize(identifier), type: "class", system };
}

function creature({ name, type, ability, scores, hp, maxHp = hp, slotLevel, spells = [], items = [] }) {
  const abilities = Object.entries({ con: 14, dex: 14, [ability || "str"]: 16, ...scores });
  const system = {
    abilities: Object.fromEntries(abilities.map(([key, value]) => [key, { value }])),
    attributes: { hp: { value: hp, max: maxHp }, movement: { walk: "30" }, spellcasting: ability },
    spells: Object.fromEntries(slotsAt(slotLevel).map((value, index) => [`spell${index + 1}`, { value }])),
  };
  return { name, type, system, items: [...items, ...spells.map((given) => (given.name ? given : spell(given)))] };
}

/** A rested character. `classes` maps identifiers to levels, and `spells` holds names or item data. */
export function character({ name = "Caster", classes, hp = 30, items = [], ...rest }) {
  const levels = Object.entries(classes);
  const share = ([identifier, level]) => ({ full: level, half: Math.ceil(level / 2) })[CLASSES[identifier][1]] ?? 0;
  const data = creature({
    name,
    hp,
    type: "character",
    ability: levels.map(([identifier]) => CLASSES[identifier][2]).find(Boolean) ?? "",
    slotLevel: levels.reduce((total, entry) => total + share(entry), 0),
    items: [...levels.map((entry) => classItem(...entry)), ...items],
    ...rest,
  });
  if (classes.warlock) data.system.spells.pact = { value: Math.min(2, classes.warlock) };
  return data;
}

export function npc({ name = "Mage", level, cr = 6, ability = "int", hp = 40, ...rest }) {
  const data = creature({ name, hp, ability, type: "npc", slotLevel: level, ...rest });
  Object.assign(data.system.attributes, { spell: { level } }).hp.formula = "9d8";
  data.system.details = { cr };
  return data;
}
