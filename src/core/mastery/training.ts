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

const weaponSchema = v.object({
  name: shortText,
  slots: wholeNumber,
  origin: v.picklist(ORIGINS),
  /** Items of this kind whose names do not say so, such as "Frost Brand". */
  also: v.optional(v.array(shortText)),
});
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
export const classesFor = (classes: ClassAndLevel[], former: boolean): ClassAndLevel[] =>
  classes.filter((each) => Boolean(each.former) === former);

export const isFighter = (classes: ClassAndLevel[]): boolean => classes.some(({ group }) => group === "warrior");

/** A multi-class fighter pays once per class to specialise. Plain proficiency is one slot for everyone. */
export function slotsForRank(rank: Rank, classes: ClassAndLevel[], options: MasteryOptions): number {
  if (!isFighter(classes)) return forRank(options.otherRankSlots, rank);
  return forRank(options.fighterRankSlots, rank) * (rank === "proficient" ? 1 : classes.length);
}

export function rankOf(weapon: WeaponTraining, classes: ClassAndLevel[], options: MasteryOptions): Rank | undefined {
  const learnedAs = classesFor(classes, weapon.origin !== "current");
  return RANKS.findLast((rank) => slotsForRank(rank, learnedAs, options) <= weapon.slots);
}

export function bonusOf(
  weapon: WeaponTraining | undefined,
  classes: ClassAndLevel[],
  options: MasteryOptions,
): WeaponBonus {
  const rank = weapon && weapon.origin !== "barred" ? rankOf(weapon, classes, options) : undefined;
  return { hit: forRank(options.rankHit, rank), damage: forRank(options.rankDamage, rank) };
}

const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}+/gu) ?? [];

/** What marks one weapon as special among its kind: "+1", "of the Planes", "(thrown)", "silver". */
const PARTICULARS = /[+−-]\d.*|\sof\s.*|\(.*|\b(silver(ed)?|magic(al)?|cursed|masterwork)\b/gi;

/** Equal for "Long sword", "Longsword +1", "Sword, long" and "Silver long sword", and different for "Sword". */
export function weaponKey(name: string): string {
  const [kind = "", ...qualifiers] = name
    .replace(/^\s*[+−-]\d+/, "")
    .replace(PARTICULARS, "")
    .split(",");
  return wordsOf([...qualifiers, kind].join(" ")).join("") || wordsOf(name).join("");
}

/** The training that applies to an item: the one that names it as also covered, or else the one for its kind. */
export const trainingFor = (itemName: string, { weapons }: Training): WeaponTraining | undefined =>
  weapons.find(({ also }) => also?.includes(itemName)) ??
  weapons.find(({ name }) => weaponKey(name) === weaponKey(itemName));
