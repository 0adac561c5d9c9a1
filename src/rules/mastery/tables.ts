export const CLASS_GROUPS = ["warrior", "wizard", "priest", "rogue"] as const;
export type ClassGroup = (typeof CLASS_GROUPS)[number];

export const RANKS = ["proficient", "skilled", "master", "secondMaster", "grandMaster"] as const;
export type Rank = (typeof RANKS)[number];

export interface RankRow {
  /** Slots that the rank takes from a single-class fighter, and from anyone who is no fighter. */
  fighter: number;
  others: number;
  hit: number;
  damage: number;
  /** Fighting styles that holding the rank allows, in all. */
  styles: number;
}

/** A class starts with `weapon` and `nonWeapon` slots, and gains one at each level divisible by the matching `…Every`. */
export interface SlotRow {
  weapon: number;
  weaponEvery: number;
  nonWeapon: number;
  nonWeaponEvery: number;
}

export interface MasteryTables {
  ranks: Record<Rank, RankRow>;
  slots: Record<ClassGroup, SlotRow>;
  /** The most slots that a new fighter may give to one weapon. */
  weaponAtCreation: number;
  /** The most slots that a new caster may give to casting. */
  castingAtCreation: number;
  ambidexterity: number;
}

/** Jo'Mase's weapon tables, and the Player's Handbook's Table 34. */
export const MASTERY_TABLES: MasteryTables = {
  ranks: {
    proficient: { fighter: 1, others: 1, hit: 0, damage: 0, styles: 0 },
    skilled: { fighter: 2, others: 4, hit: 1, damage: 2, styles: 0 },
    master: { fighter: 3, others: 6, hit: 2, damage: 3, styles: 1 },
    secondMaster: { fighter: 4, others: 8, hit: 3, damage: 4, styles: 1 },
    grandMaster: { fighter: 5, others: 10, hit: 4, damage: 5, styles: 2 },
  },
  slots: {
    warrior: { weapon: 4, weaponEvery: 3, nonWeapon: 3, nonWeaponEvery: 3 },
    wizard: { weapon: 1, weaponEvery: 6, nonWeapon: 4, nonWeaponEvery: 3 },
    priest: { weapon: 2, weaponEvery: 4, nonWeapon: 4, nonWeaponEvery: 3 },
    rogue: { weapon: 2, weaponEvery: 4, nonWeapon: 3, nonWeaponEvery: 4 },
  },
  weaponAtCreation: 2,
  castingAtCreation: 2,
  ambidexterity: 2,
};
