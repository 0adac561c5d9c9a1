import { actorData, classData, spellData, weaponData } from "./data.js";

const spell = (name, level, school, castingTime, description, more) =>
  spellData(name, level, { school, castingTime, description: `<p>${description}</p>`, ...more });

const darts = spell("Ember Darts", 1, "Evocation", "1", "Sparks leap at one foe, more with every other level.", {
  formula: "(min(5,ceil(@rank.levels.arcane/2)))d4",
});
const drowse = spell("Drowse", 1, "Enchantment/Charm", "1", "Weak creatures nearby nod off.");
const appraise = spell("Read the Maker's Mark", 1, "Divination", "Special", "Tells who made a thing, and why.");
const veil = spell("Veil", 2, "Illusion, Phantasm", "2", "One creature goes unseen until it attacks.");
const latch = spell("Lift the Latch", 2, "Alteration", "1 rd.", "A lock or bar gives way.");
const burst = spell("Cinder Burst", 3, "Invocation/Evocation", "3", "A ball of fire, a d6 for each level.", {
  formula: "(min(10,@rank.levels.arcane))d6",
});
const wall = spell("Wall of Rime", 4, "Evocation", "1 turn", "A sheet of ice bars the way.", { learned: false });
const mend = spell("Close Wounds", 1, "Necromancy", "5", "A touch knits flesh.", { type: "Divine" });

export const samples = [
  actorData({
    name: "Ysolde the Invoker",
    int: 17,
    hp: 15,
    ac: 7,
    classes: [classData("Invoker", 5, { magic: "arcane" })],
    levels: { arcane: 5 },
    memorised: [darts, drowse, veil, burst],
    items: [appraise, latch, wall, weaponData("Quarterstaff", "1d6")],
  }),
  actorData({
    name: "Tamsin Greyleaf",
    int: 15,
    wis: 16,
    hp: 18,
    ac: 6,
    save: 9,
    classes: [classData("Mage", 4, { magic: "arcane" }), classData("Cleric", 4, { magic: "divine" })],
    levels: { arcane: 4, divine: 4 },
    memorised: [darts, veil, mend],
    items: [drowse, weaponData("Mace", "1d6+1")],
  }),
  actorData({
    name: "Borric Stonehand",
    hp: 46,
    ac: 3,
    save: 11,
    classes: [classData("Fighter", 6)],
    items: [weaponData("Long sword +1", "1d8+1"), weaponData("Dagger", "1d4")],
  }),
  actorData({ name: "Hedge Witch", type: "npc", int: 14, hp: 9, levels: { arcane: "3" }, memorised: [drowse, veil] }),
];
