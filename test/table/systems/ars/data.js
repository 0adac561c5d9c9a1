// Builders for ARS documents, shared by the samples, the driver and the tests.
const SAVES = ["paralyzation", "poison", "death", "wand", "breath", "spell"];
const valued = (values) => Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { value }]));

export const advancement = (level) => Array.from({ length: level }, (_, index) => ({ level: index + 1, hp: 3 }));

/** `magic` is "arcane" or "divine" for a class that casts, from level `from`. */
export function classData(name, level, { magic, from = 1, active = true } = {}) {
  const ranks = Array.from({ length: 30 }, (_, index) => ({
    casterlevel: { arcane: 0, divine: 0, ...(magic && { [magic]: Math.max(0, index + 2 - from) }) },
  }));
  return { name, type: "class", system: { active, advancement: advancement(level), ranks } };
}

export function spellData(name, level, { formula, ...system } = {}) {
  const actions = [{ type: "cast" }, ...(formula ? [{ type: "damage", formula }] : [])];
  return {
    _id: name.replace(/\W/g, "").padEnd(16, "0").slice(-16),
    name,
    type: "spell",
    system: { type: "Arcane", level, learned: true, actionGroups: [{ id: "main", name, actions }], ...system },
  };
}

export const weaponData = (name, normal) => ({ name, type: "weapon", system: { damage: { normal } } });

export const slotFor = ({ _id, name, system }) => ({ id: _id, name, level: system.level, cast: false });

export function actorData({ name, type = "character", int = 10, wis = 10, hp = 20, maxHp = hp, save = 14, ...rest }) {
  const { classes = [], levels = {}, items = [], memorised = [], ac = 10 } = rest;
  const memorization = {};
  for (const spell of memorised) {
    const slots = ((memorization[spell.system.type.toLowerCase()] ??= {})[spell.system.level] ??= {});
    slots[Object.keys(slots).length] = slotFor(spell);
  }
  return {
    name,
    type,
    system: {
      abilities: valued({ str: 10, dex: 10, con: 10, int, wis, cha: 10 }),
      attributes: { hp: { value: hp, max: maxHp }, ac: { value: ac } },
      saves: valued(Object.fromEntries(SAVES.map((key) => [key, save]))),
      spellInfo: { level: valued({ arcane: 0, divine: 0, ...levels }), memorization },
    },
    items: [...classes, ...memorised, ...items],
  };
}
