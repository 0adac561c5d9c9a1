import { boolean, number, numbers, type ValuesOf } from "../model/option";

const CLASS_GROUPS = ["warrior", "wizard", "priest", "rogue"] as const;
export type ClassGroup = (typeof CLASS_GROUPS)[number];

export const RANKS = ["proficient", "skilled", "master", "secondMaster", "grandMaster"] as const;
export type Rank = (typeof RANKS)[number];

const columns = (names: readonly string[]) => ({ names: names.map((name) => `column.${name}`) });
const byRank = (...values: number[]) => numbers(values, columns(RANKS), { min: 0, max: 100 });
const byGroup = (...values: number[]) => numbers(values, columns(CLASS_GROUPS), { min: 1, max: 100 });

/** Jo'Mase's weapon tables, and the proficiency slots of the Player's Handbook's Table 34. */
export const masteryOptions = {
  weaponMastery: boolean(false),
  castingMastery: boolean(false),
  fighterRankSlots: byRank(1, 2, 3, 4, 5),
  otherRankSlots: byRank(1, 4, 6, 8, 10),
  rankHit: byRank(0, 1, 2, 3, 4),
  rankDamage: byRank(0, 2, 3, 4, 5),
  rankStyles: byRank(0, 0, 1, 1, 2),
  weaponSlots: byGroup(4, 1, 2, 2),
  weaponSlotsEvery: byGroup(3, 6, 4, 4),
  nonWeaponSlots: byGroup(3, 4, 4, 3),
  nonWeaponSlotsEvery: byGroup(3, 3, 3, 4),
  weaponSlotsAtCreation: number(2, 1, 100),
  castingSlotsAtCreation: number(2, 0, 100),
  ambidexteritySlots: number(2, 0, 100),
};

export type MasteryOptions = ValuesOf<typeof masteryOptions>;

/** An untrained weapon has no rank, and gets 0. */
export const forRank = (list: number[], rank: Rank | undefined): number => (rank && list[RANKS.indexOf(rank)]) ?? 0;

export const forGroup = (list: number[], group: ClassGroup): number => list[CLASS_GROUPS.indexOf(group)] ?? 1;
