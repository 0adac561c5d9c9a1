import { casterData } from "./driver.js";

const spell = (name, lvl, copies, description, more) => ({
  name,
  type: "spell",
  system: { lvl, class: "Magic-User", memorized: copies, cast: copies, description: `<p>${description}</p>`, ...more },
});
const weapon = (name, damage, bonus = 0) => ({ name, type: "weapon", system: { damage, bonus } });

function character(caster, slots, items) {
  const data = casterData({ int: 10, wis: 10, maxHp: caster.hp, ...caster });
  slots.forEach((max, index) => (data.system.spells[index + 1] = { max }));
  return { ...data, items };
}

const darts = spell("Ember Darts", 1, 1, "Sparks leap at one foe.", { roll: "1d6+1" });
const drowse = spell("Drowse", 1, 1, "Weak creatures nearby nod off.");

export const samples = [
  character(
    { name: "Orlanna of the Tower", class: "wizard", level: 5, int: 16, hp: 14, save: 13 },
    [2, 2, 1],
    [
      darts,
      drowse,
      spell("Read the Maker's Mark", 1, 0, "Tells who made a thing, and why."),
      spell("Veil", 2, 2, "One creature goes unseen until it attacks."),
      spell("Cinder Burst", 3, 1, "A ball of fire, a d6 for each level.", {
        roll: "(@actor.system.details.level)d6",
        save: "spell",
      }),
      weapon("Dagger", "1d4"),
    ],
  ),
  character(
    { name: "Brother Aldous", class: "priest", level: 4, wis: 15, hp: 17, save: 14 },
    [2, 1],
    [
      spell("Close Wounds", 1, 2, "A touch knits flesh.", { class: "Cleric", roll: "1d6+1" }),
      spell("Stay Thy Hand", 2, 1, "A few people stand frozen.", { class: "Cleric", save: "spell" }),
      weapon("Mace", "1d6"),
    ],
  ),
  character(
    { name: "Hild Ironside", class: "Fighter", level: 6, str: 16, hp: 38, save: 12 },
    [],
    [weapon("Sword +1", "1d8", 1), weapon("Spear", "1d6")],
  ),
  {
    name: "Marsh Conjurer",
    type: "monster",
    system: {
      hp: { hd: "3d8", value: 12, max: 12 },
      ac: { value: 8 },
      aac: { value: 11 },
      saves: { paralysis: { value: 13 }, spell: { value: 15 } },
      spells: { enabled: true, 1: { max: 2 } },
    },
    items: [darts, drowse],
  },
];
