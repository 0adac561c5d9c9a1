import { groupBy } from "es-toolkit";
import { callingOf, type ActorClass, type Spellcasting } from "../../../core/adnd/classes";
import type { CasterType } from "../../../core/model/creature";
import { sum } from "../../../core/model/tables";
import { changesOf } from "../../../foundry/compat";
import { listAt, numberAt, textAt, valueAt } from "../../../foundry/untyped";
import { isNpc, itemsOfType } from "../data";
import type { SystemSpell } from "../system";
import { dictionary } from "../words/setting";
import { filledSlots } from "./slots";

const KINDS: [string, CasterType][] = [
  ["arcane", "wizard"],
  ["divine", "priest"],
];

/** A class's own table tells what it casts, in any language. Without one, its name does. */
function spellcastingOf(item: Item, level: number): Spellcasting[] | undefined {
  const ranks = listAt(item, "system.ranks");
  const casts = KINDS.flatMap(([kind, calling]) => {
    const levels = ranks.map((rank) => numberAt(rank, `casterlevel.${kind}`) ?? 0);
    const lateLevel = levels[0] ? undefined : (levels[Math.min(level, levels.length) - 1] ?? 0);
    return levels.some(Boolean) ? [{ calling, lateLevel }] : [];
  });
  return casts.length > 0 ? casts : undefined;
}

/** An NPC seldom has a class, and its caster levels are typed on the sheet. */
export function classes(actor: Actor): ActorClass[] {
  const items = itemsOfType(actor, "class");
  if (items.length > 0) {
    return items.map((item) => {
      const level = listAt(item, "system.advancement").length;
      return {
        name: item.name,
        level,
        former: valueAt(item, "system.active") === false,
        casts: spellcastingOf(item, level),
      };
    });
  }
  return KINDS.flatMap(([kind, calling]) => {
    const level = numberAt(actor, `system.spellInfo.level.${kind}.value`);
    return level ? [{ name: "", level, casts: [{ calling }] }] : [];
  });
}

/** Priests and NPCs memorise spells that they do not own. */
export function spells(actor: Actor): Item[] {
  const items = [...filledSlots(actor).map(({ item }) => item), ...itemsOfType(actor, "spell")];
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

/** The level that ARS's own formulas give a spell, before effects. */
export function sheetLevelFor(actor: Actor, spell: Item): number | undefined {
  const kind = /^divine$/i.test(textAt(spell, "system.type")) ? "divine" : "arcane";
  return numberAt(actor, `system.spellInfo.level.${kind}.value`);
}

export function spellReader(actor: Actor) {
  const slots = groupBy(filledSlots(actor), ({ item }) => item.id ?? "");
  return (item: Item): SystemSpell => {
    const list = textAt(item, "system.type");
    const prepared = Object.hasOwn(slots, item.id ?? "");
    return {
      level: numberAt(item, "system.level") ?? NaN,
      source: /^scroll$/i.test(textAt(item, "system.attributes.type")) ? "scroll" : "book",
      list,
      school: textAt(item, "system.school"),
      time: textAt(item, "system.castingTime"),
      prepared,
      hasSlot: slots[item.id ?? ""]?.some(({ cast }) => !cast) ?? false,
      hasSave: /^(none|no|nil)$/i.test(textAt(item, "system.save")) ? false : undefined,
      // A spell with no actions at all is left to the table.
      hasDamage: listAt(item, "system.actionGroups").length > 0 ? false : undefined,
      learned:
        prepared ||
        callingOf(list, dictionary()) === "priest" ||
        isNpc(actor) ||
        valueAt(item, "system.learned") === true,
    };
  };
}

/** Flat bonuses from effects. ARS stores each as an object or its JSON, and one with `properties` is conditional. */
export function saveBonus(actor: Actor): number {
  const changes = actor.appliedEffects.flatMap(changesOf);
  return sum(
    changes.map(({ key, value }) => {
      if (!/^system\.mods\.saves\.(all|paralyzation)$/.test(key)) return 0;
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return /"properties":\s*"[^"]/.test(text) ? 0 : Number(/"formula":\s*"?([+-]?\d+)\s*["},]/.exec(text)?.[1] ?? 0);
    }),
  );
}
