// Data in the shapes that dnd5e-spellpoints stores.
import { consuming, feature } from "../../table/systems/dnd5e/samples/features.js";
import { idOf } from "../../table/systems/dnd5e/samples/spells.js";

export const PACK_POOL = "Compendium.dnd5e-spellpoints.module-items.Item.LUSjG8364p7LFY1u";
export const POOL_ID = idOf("Old Pool");

/** Keys a list by level. */
export const byLevel = (first, ...values) => Object.fromEntries(values.map((value, index) => [first + index, value]));

export const recovers = (period, formula) => ({ period, type: formula ? "formula" : "recoverAll", formula });

export function poolItem({ id = POOL_ID, name = "Spell Points", config, ...uses } = {}) {
  return {
    _id: id,
    name,
    type: "feat",
    system: {
      source: { custom: "Spell Points" },
      type: { value: "class", subtype: "sp" },
      uses: { max: "27", spent: 0, recovery: [recovers("sr")], ...uses },
    },
    flags: { spellpoints: { override: Boolean(config), config: config ?? {} } },
    _stats: { compendiumSource: PACK_POOL },
  };
}

/** The actor with a pool. `bonus` is the part of the maximum that effects have added. */
export function withPool(actor, { bonus, ...pool } = {}) {
  const flags = { dnd5espellpoints: { item: POOL_ID } };
  if (bonus) flags["dnd5e-spellpoints"] = { modifiers: { max: bonus, value: 0, spent: 0 } };
  return { ...actor, flags, items: [...actor.items, poolItem(pool)] };
}

export function oldPotion() {
  const targets = [
    { type: "itemUses", value: "-5", target: PACK_POOL },
    { type: "itemUses", value: "1", target: "" },
  ];
  const potion = feature("Blue Draught", "1", [consuming("Drink", targets)], "consumable");
  potion.system.uses.autoDestroy = true;
  return potion;
}

export const oldFeature = (name, target, type = "itemUses") =>
  feature(name, "", [consuming("Use", [{ type, value: "3", target }])]);

export const oldChange = (value, mode = 2, field = "max") => ({
  key: `dnd5espellpoints.system.uses.${field}`,
  mode,
  value,
  priority: null,
});
