import { callingOf, type ActorClass } from "../../../core/adnd/classes";
import type { Penalty } from "../../../core/model/fatigue";
import { listAt, numberAt, textAt } from "../../../foundry/untyped";
import type { EffectChange } from "../../adapter";
import { changeOf, isNpc, itemsOfType } from "../data";
import { abilityPaths, type OldSchoolSystem } from "../system";
import { dictionary } from "../words/setting";
import { postSpell, rollOf, type OseItem } from "./cast";

const CREATURE_PATHS = { hp: "system.hp.value", maxHp: "system.hp.max", save: "system.saves.paralysis.value" };
export const CHARACTER_PATHS = {
  ...CREATURE_PATHS,
  class: "system.details.class",
  level: "system.details.level",
  ...abilityPaths((ability) => `system.scores.${ability}.value`),
};

/** OSE drops this from a monster's prepared data. */
const MONSTER_LEVEL = "_source.system.spells.casterLevel";

/** The movement of severe fatigue, in feet per turn: 1 of the usual 12. */
const CRAWL = 10;

const copiesLeft = (spell: Item): number => numberAt(spell, "system.cast") ?? 0;

/** Class items came with OSE 3.1. A character may still have only the text field. */
function classes(actor: Actor): ActorClass[] | undefined {
  const items = itemsOfType(actor, "class");
  if (items.length === 0) return undefined;
  return items.map((item) => {
    const rows = listAt(item, "system.levels");
    const hasSlots = rows.some((row) => listAt(row, "spellSlots").some(Boolean));
    return {
      name: item.name,
      level: numberAt(item, "system.level") ?? 1,
      aliases: [textAt(item, "system.key"), textAt(item, "system.spellList")],
      casts: rows.length > 0 && !hasSlots ? [] : undefined,
    };
  });
}

/** Each pair of keys serves descending and ascending Armour Class. */
function penaltyChanges(actor: Actor, { attack, armour, movement }: Penalty): EffectChange[] {
  const add = (key: string, value: number) => changeOf(actor, `system.${key}`, "add", value);
  // From the release with class items on, OSE adds a character's two modifiers together.
  const sumsModifiers = "classes" in actor.system;
  const key = "system.movement.base";
  return [
    ...add("thac0.value", attack),
    ...add("thac0.bba", -attack),
    ...(isNpc(actor)
      ? [...add("ac.value", armour), ...add("aac.value", -armour)]
      : [...add("ac.mod", -armour), ...add("aac.mod", sumsModifiers ? 0 : -armour)]),
    ...(movement === "crawl"
      ? [{ key, operation: "downgrade", value: CRAWL } as const]
      : changeOf(actor, key, "multiply", movement)),
  ];
}

export const ose: OldSchoolSystem = {
  paths: (actor) =>
    isNpc(actor)
      ? { ...CREATURE_PATHS, level: numberAt(actor, MONSTER_LEVEL) ? MONSTER_LEVEL : "system.hp.hd" }
      : CHARACTER_PATHS,
  typedFields: (actor) => (isNpc(actor) ? ["class", "level", "int", "wis"] : ["class", "level"]),
  isNpc,
  classes,
  penaltyChanges,
  weaponType: () => "weapon",
  appliesMastery: true,

  spellType: () => "spell",
  spells: (actor) => itemsOfType(actor, "spell"),
  spellReader: () => (item) => {
    const castAs = textAt(item, "system.castAs");
    return {
      level: numberAt(item, "system.lvl") ?? NaN,
      list: callingOf(castAs, dictionary()) ? castAs : textAt(item, "system.class"),
      prepared: (numberAt(item, "system.memorized") ?? 0) > 0,
      hasSlot: copiesLeft(item) > 0,
      hasSave: textAt(item, "system.save") !== "",
      // Fire Ball has no roll, and gives its dice only in its description.
      hasDamage: /\dd\d/.test(textAt(item, "system.description")) ? undefined : false,
    };
  },
  rollOf,
  postSpell,
  castFromSlot: (_actor, item) => (item as OseItem).spendSpell(),

  // An actor's update can carry changes to its items, so the slot and the entry are one write.
  slotUpdates(actor, spellId, sign) {
    const spell = actor.items.get(spellId);
    if (!spell) return {};
    // A rest may have refilled the spell before an undo.
    const most = Math.max(numberAt(spell, "system.memorized") ?? 0, copiesLeft(spell), 1);
    return { items: [{ _id: spellId, system: { cast: Math.clamp(copiesLeft(spell) - sign, 0, most) } }] };
  },

  /** What the reset button on the Spells tab does. */
  async refillSlots(actor) {
    const refills = itemsOfType(actor, "spell").flatMap((spell) => {
      const cast = numberAt(spell, "system.memorized") ?? 0;
      return copiesLeft(spell) < cast ? [{ _id: spell.id, system: { cast } }] : [];
    });
    if (refills.length > 0) await actor.updateEmbeddedDocuments("Item", refills);
  },
};
