// Features that move slots, with the identifiers and consumption targets that dnd5e gives them.
import { activities, idOf, spell } from "./spells.js";

const use = (value, target = "") => ({ type: "itemUses", target, value });
const slot = (value) => ({ type: "spellSlots", target: "1", value, scaling: { mode: "level" } });
const daily = (max) => ({ max, spent: 0, recovery: [{ period: "lr", type: "recoverAll" }] });

export const consuming = (name, targets, max) => ({
  type: "utility",
  name,
  consumption: { targets, scaling: { allowed: Boolean(max), max: String(max ?? "") } },
});

export const feature = (name, uses, list, type = "feat") => ({
  _id: idOf(name),
  name,
  type,
  system: { identifier: name.toLowerCase().replaceAll(" ", "-"), uses: daily(uses), activities: activities(...list) },
});

export const arcaneRecovery = () => feature("Arcane Recovery", "1", [consuming("Recover", [use("1")])]);

export const fontOfMagic = () =>
  feature("Font of Magic", "@classes.sorcerer.levels", [
    consuming("Regain Spell Slot", [use("1 + @scaling + floor(@scaling / 3)"), slot("-1")], 5),
    consuming("Regain Sorcery Points", [slot("1"), { ...use("0 - @scaling"), scaling: { mode: "amount" } }], 9),
  ]);

export const pearlOfPower = () =>
  feature("Pearl of Power", "1", [consuming("Regain Spell Slot", [use("1"), slot("-1")], 3)], "equipment");

export const divineEminence = () => feature("Divine Eminence", "", [consuming("Empower", [slot("1")], 9)]);

/** A wand, and the copy of its spell that dnd5e keeps on the actor. */
export function wandOfFireballs() {
  const cast = {
    ...consuming("Fireball", [use("1")]),
    type: "cast",
    spell: { level: 3, uuid: "Compendium.dnd5e.spells.Item.ztgcdrWPshKRpFd0" },
  };
  const wand = feature("Wand of Fireballs", "7", [cast], "equipment");
  const cachedFor = `.Item.${wand._id}.Activity.${Object.keys(wand.system.activities)[0]}`;
  return [
    wand,
    {
      ...spell("Fireball"),
      _id: idOf("Cached Fireball"),
      flags: { dnd5e: { cachedFor } },
      _stats: { compendiumSource: cast.spell.uuid },
    },
  ];
}
