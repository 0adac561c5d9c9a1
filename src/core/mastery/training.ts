import * as v from "valibot";
import { shortText } from "../model/option";
import { openStored, parseStored, wholeNumber } from "../model/stored";
import { forRank, RANKS, type ClassGroup, type MasteryOptions, type Rank } from "./options";

/** One of a character's classes, as far as proficiency slots care. */
export interface ClassAndLevel {
  group: ClassGroup;
  level: number;
  ranger?: boolean;
  /** The class that a dual-class character has left. */
  former?: boolean;
}

/** `kept` and `barred` weapons were learned in a former class; the new class cannot use a `barred` one. */
export const ORIGINS = ["current", "kept", "barred"] as const;

const weaponSchema = v.object({ name: shortText, slots: wholeNumber, origin: v.picklist(ORIGINS) });
export type WeaponTraining = v.InferOutput<typeof weaponSchema>;

const trainingSchema = v.object({
  weapons: v.optional(v.array(weaponSchema), () => []),
  styles: v.optional(v.array(shortText), () => []),
  ambidextrous: v.optional(v.boolean(), false),
  /** The GM lets this character learn styles without being a fighter. */
  stylesAllowed: v.optional(v.boolean(), false),
});

/** How a character has spent their weapon slots. */
export type Training = v.InferOutput<typeof trainingSchema>;

/** Throws `InvalidData`. */
export const readTraining = (raw: unknown): Training =>
  parseStored(trainingSchema, openStored(raw, "mastery"), "mastery");

export interface WeaponBonus {
  hit: number;
  damage: number;
}

/** The classes whose slots and prices apply to a weapon: the former ones, or the present ones. */
export const careersFor = (careers: ClassAndLevel[], former: boolean): ClassAndLevel[] =>
  careers.filter((career) => Boolean(career.former) === former);

export const isFighter = (careers: ClassAndLevel[]): boolean => careers.some(({ group }) => group === "warrior");

/** A multi-class fighter pays once per class to specialise. Plain proficiency is one slot for everyone. */
export function slotsForRank(rank: Rank, careers: ClassAndLevel[], options: MasteryOptions): number {
  if (!isFighter(careers)) return forRank(options.otherRankSlots, rank);
  return forRank(options.fighterRankSlots, rank) * (rank === "proficient" ? 1 : careers.length);
}

export function rankOf(weapon: WeaponTraining, careers: ClassAndLevel[], options: MasteryOptions): Rank | undefined {
  const learnedAs = careersFor(careers, weapon.origin !== "current");
  return RANKS.findLast((rank) => slotsForRank(rank, learnedAs, options) <= weapon.slots);
}

export function bonusOf(
  weapon: WeaponTraining | undefined,
  careers: ClassAndLevel[],
  options: MasteryOptions,
): WeaponBonus {
  const rank = weapon && weapon.origin !== "barred" ? rankOf(weapon, careers, options) : undefined;
  return { hit: forRank(options.rankHit, rank), damage: forRank(options.rankDamage, rank) };
}

const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}+/gu) ?? [];

/** Equal for "Long sword", "longsword" and "Long-Sword +1". */
export const weaponKey = (name: string): string => wordsOf(name).join("");

/** "Long sword" covers "Sword, long" and "Longsword +1", but "Bow" does not cover "Crossbow". */
function covers(trained: string, itemName: string): boolean {
  const words = wordsOf(itemName);
  const key = weaponKey(trained);
  if (!key) return false;
  return (
    wordsOf(trained).every((word) => words.includes(word)) ||
    words.some((word, index) => word === key || word + (words[index + 1] ?? "") === key)
  );
}

/** The training that applies to an item. The most exact name wins, so "Short sword" comes before "Sword". */
export function trainingFor(itemName: string, { weapons }: Training): WeaponTraining | undefined {
  return weapons
    .filter(({ name }) => covers(name, itemName))
    .sort((a, b) => weaponKey(b.name).length - weaponKey(a.name).length)[0];
}
