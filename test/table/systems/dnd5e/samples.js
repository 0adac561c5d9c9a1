import { character, npc } from "./samples/casters.js";
import { arcaneRecovery, divineEminence, fontOfMagic, pearlOfPower, wandOfFireballs } from "./samples/features.js";
import { spell } from "./samples/spells.js";

const unprepared = (name) => spell(name, { prepared: 0 });

export const wizard = character({
  name: "Ilsabet Vane",
  classes: { wizard: 5 },
  scores: { int: 18 },
  hp: 32,
  spells: [
    ...["Fire Bolt", "Mage Armor", "Magic Missile", "Shield", "Flaming Sphere", "Misty Step", "Fireball", "Haste"],
    ...["Detect Magic", "Hold Person"].map(unprepared),
  ],
  items: [arcaneRecovery(), pearlOfPower()],
});

export const sorcerer = character({
  name: "Corvin Ashgrove",
  classes: { sorcerer: 7 },
  hp: 44,
  spells: ["Fire Bolt", "Burning Hands", "Shield", "Scorching Ray", "Fireball", "Banishment"],
  items: [fontOfMagic(), ...wandOfFireballs()],
});

export const cleric = character({
  name: "Mother Odile",
  classes: { cleric: 5 },
  hp: 38,
  spells: ["Sacred Flame", "Bless", "Cure Wounds", "Hold Person", "Revivify"],
  items: [divineEminence()],
});

export const paladin = character({
  name: "Ser Brannoch",
  classes: { paladin: 5 },
  hp: 44,
  spells: ["Bless", "Cure Wounds"],
});

export const mage = npc({
  name: "Hedge Mage",
  level: 11,
  spells: ["Fire Bolt", "Mage Armor", "Misty Step", "Fireball", "Cone of Cold", "Disintegrate"],
});

export const samples = [wizard, sorcerer, cleric, paladin, mage];
