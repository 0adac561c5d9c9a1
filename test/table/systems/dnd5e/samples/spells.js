// Spells for the demo and the tests: names and numbers from the SRD, in the shape that dnd5e stores.
import { staticId } from "../utils.js";

export const idOf = (name) => staticId(name.replaceAll(/\W/g, ""));

export const activities = (...list) =>
  Object.fromEntries(
    list.map((activity, index) => {
      const _id = staticId(`activity${index + 1}x`);
      return [_id, { _id, ...activity }];
    }),
  );

function dice(formula, type, perLevel = 0) {
  const [number, denomination] = formula.match(/\d+/g).map(Number);
  const scaling = { mode: perLevel ? "whole" : "", number: perLevel };
  return { number, denomination, bonus: formula.split(" + ")[1] ?? "", types: [type], scaling };
}

const utility = { type: "utility" };
const attack = (...parts) => ({ type: "attack", attack: { type: { value: "ranged" } }, damage: { parts } });
const damage = (...parts) => ({ type: "damage", damage: { parts } });
const heal = (healing) => ({ type: "heal", healing });
const save = (ability, ...parts) => ({
  type: "save",
  save: { ability: [ability], dc: { calculation: "spellcasting" } },
  damage: { parts },
});
const followUp = (name, activity) => ({
  ...activity,
  name,
  consumption: { spellSlot: false },
  duration: { override: true },
});

const CONCENTRATION = { properties: ["concentration"] };
const BONUS = { activation: { type: "bonus" } };

/** Level, school, activities, and anything else under `system`. */
const SPELLS = {
  "Fire Bolt": [0, "evo", [attack(dice("1d10", "fire", 1))]],
  "Sacred Flame": [0, "evo", [save("dex", dice("1d8", "radiant", 1))]],
  Bless: [1, "enc", [utility], CONCENTRATION],
  "Burning Hands": [1, "evo", [save("dex", dice("3d6", "fire", 1))]],
  "Cure Wounds": [1, "abj", [heal(dice("2d8 + @mod", "healing", 2))]],
  "Detect Magic": [1, "div", [utility], { properties: ["concentration", "ritual"] }],
  "Find Familiar": [1, "con", [{ type: "summon" }], { properties: ["ritual"], activation: { type: "hour", value: 1 } }],
  "Mage Armor": [1, "abj", [utility]],
  "Magic Missile": [1, "evo", [damage(dice("1d4 + 1", "force"))]],
  Shield: [1, "abj", [utility], { activation: { type: "reaction" } }],
  "Flaming Sphere": [2, "con", [utility, followUp("Ram", save("dex", dice("2d6", "fire", 1)))], CONCENTRATION],
  "Hold Person": [2, "enc", [save("wis")], CONCENTRATION],
  "Misty Step": [2, "con", [utility], BONUS],
  "Scorching Ray": [2, "evo", [attack(dice("2d6", "fire"))]],
  Fireball: [3, "evo", [save("dex", dice("8d6", "fire", 1))]],
  Haste: [3, "trs", [utility], CONCENTRATION],
  Revivify: [3, "nec", [utility]],
  Banishment: [4, "abj", [save("cha")], CONCENTRATION],
  "Cone of Cold": [5, "evo", [save("con", dice("8d8", "cold", 1))]],
  Disintegrate: [6, "trs", [save("dex", dice("10d6 + 40", "force", 3))]],
};

export function spell(name, overrides = {}) {
  const [level, school, list, rest] = SPELLS[name] ?? [1, "evo", [utility]];
  const system = { level, school, method: "spell", prepared: 1, activation: { type: "action" }, ...rest };
  return { _id: idOf(name), name, type: "spell", system: { ...system, activities: activities(...list), ...overrides } };
}
