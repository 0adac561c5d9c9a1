import { callingOf, type ActorClass, type Spellcasting } from "../../../core/adnd/classes";
import type { CasterType } from "../../../core/model/creature";
import { sum } from "../../../core/model/tables";
import { changesOf } from "../../../foundry/compat";
import { itemsOfType, listAt, numberAt, textAt, valueAt } from "../data";
import type { SystemSpell } from "../system";
import { dictionary } from "../words/setting";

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

export interface Slot {
  /** The slot in the form that `_chatRoll` takes. */
  place: { slotType: string; slotLevel: string; slotIndex: string };
  item: Item;
  cast?: boolean;
}

type Memorized = Record<string, Record<string, { spellItem?: Item; cast?: boolean } | null>>;

export const filledSlots = (actor: Actor): Slot[] =>
  KINDS.flatMap(([slotType]) =>
    Object.entries((valueAt(actor, `system.memorizations.${slotType}.memslots`) ?? {}) as Memorized).flatMap(
      ([slotLevel, slots]) =>
        Object.entries(slots).flatMap(([slotIndex, slot]) =>
          slot?.spellItem ? [{ place: { slotType, slotLevel, slotIndex }, item: slot.spellItem, cast: slot.cast }] : [],
        ),
    ),
  );

/** Priests and NPCs memorise spells that they do not own. */
export function spells(actor: Actor): Item[] {
  const items = [...filledSlots(actor).map(({ item }) => item), ...itemsOfType(actor, "spell")];
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

export const isNpc = ({ type }: Actor): boolean => (type as string) !== "character";

export function spellReader(actor: Actor) {
  const memorised = new Set(filledSlots(actor).map(({ item }) => item.id));
  return (item: Item): SystemSpell => {
    const list = textAt(item, "system.type");
    const prepared = memorised.has(item.id);
    return {
      level: numberAt(item, "system.level") ?? NaN,
      source: /^scroll$/i.test(textAt(item, "system.attributes.type")) ? "scroll" : "book",
      list,
      school: textAt(item, "system.school"),
      time: textAt(item, "system.castingTime"),
      prepared,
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
