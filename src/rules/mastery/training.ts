import { RANKS, type ClassGroup, type MasteryTables, type Rank } from "./tables";

/** One of a character's classes, as far as proficiency slots care. */
export interface Career {
  group: ClassGroup;
  level: number;
  ranger?: boolean;
  /** The class that a dual-class character has left. */
  former?: boolean;
}

/** `kept` and `barred` weapons were learned in a former class; the new class cannot use a `barred` one. */
export const ORIGINS = ["current", "kept", "barred"] as const;

export interface WeaponTraining {
  name: string;
  slots: number;
  origin: (typeof ORIGINS)[number];
}

/** How a character has spent their weapon slots. */
export interface Training {
  weapons: WeaponTraining[];
  styles: string[];
  ambidextrous: boolean;
  /** The GM lets this character learn styles without being a fighter. */
  stylesAllowed: boolean;
}

export interface WeaponBonus {
  hit: number;
  damage: number;
}

/** The classes whose slots and prices apply to a weapon: the former ones, or the present ones. */
export const careersFor = (careers: Career[], former: boolean): Career[] =>
  careers.filter((career) => Boolean(career.former) === former);

export const isFighter = (careers: Career[]): boolean => careers.some(({ group }) => group === "warrior");

/** A multi-class fighter pays once per class to specialise. Plain proficiency is one slot for everyone. */
export function slotsForRank(rank: Rank, careers: Career[], { ranks }: MasteryTables): number {
  if (!isFighter(careers)) return ranks[rank].others;
  return ranks[rank].fighter * (rank === "proficient" ? 1 : careers.length);
}

export function rankOf(weapon: WeaponTraining, careers: Career[], tables: MasteryTables): Rank | undefined {
  const learnedAs = careersFor(careers, weapon.origin !== "current");
  return RANKS.findLast((rank) => slotsForRank(rank, learnedAs, tables) <= weapon.slots);
}

export function bonusOf(weapon: WeaponTraining | undefined, careers: Career[], tables: MasteryTables): WeaponBonus {
  const rank = weapon && weapon.origin !== "barred" && rankOf(weapon, careers, tables);
  const { hit, damage } = rank ? tables.ranks[rank] : { hit: 0, damage: 0 };
  return { hit, damage };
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
