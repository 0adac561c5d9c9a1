const spell = (name, level, school, time, prepared, damage = "") => {
  return { name, type: "spell", system: { level, school, time, prepared, damage } };
};

export const samples = [
  {
    name: "Ilsabet Vane",
    type: "character",
    system: {
      class: "wizard",
      level: 7,
      save: 13,
      abilities: { dex: 14, int: 17, wis: 12 },
      hp: { value: 21, max: 21 },
    },
    items: [
      spell("Magic Missile", 1, "Evocation", "1", true, "4d4 + 4"),
      spell("Sleep", 1, "Enchantment/Charm", "1", true),
      spell("Read Magic", 1, "Divination", "1 rd.", false),
      spell("Invisibility", 2, "Illusion/Phantasm", "2", true),
      spell("Web", 2, "Evocation", "2", false),
      spell("Fireball", 3, "Evocation", "3", true, "7d6"),
      spell("Dimension Door", 4, "Alteration", "1", true),
      spell("Cone of Cold", 5, "Evocation", "5", false, "7d4 + 7"),
      { name: "Quarterstaff", type: "weapon" },
    ],
  },
  {
    name: "Brother Oswin",
    type: "character",
    system: { class: "priest", level: 5, save: 9, ac: 4, abilities: { con: 14, wis: 16 }, hp: { value: 31, max: 31 } },
    items: [
      spell("Bless", 1, "Conjuration/Summoning", "1 rd.", true),
      spell("Cure Light Wounds", 1, "Necromancy", "5", true),
      spell("Hold Person", 2, "Enchantment/Charm", "5", true),
      spell("Call Lightning", 3, "Alteration", "1 turn", false, "7d8"),
    ],
  },
  {
    name: "Hedge Wizard",
    type: "npc",
    system: { class: "wizard", level: 3, abilities: { int: 15 }, hp: { value: 8, max: 8 } },
    items: [spell("Burning Hands", 1, "Alteration", "1", true, "1d3 + 6"), spell("Blur", 2, "Illusion", "2", true)],
  },
];
