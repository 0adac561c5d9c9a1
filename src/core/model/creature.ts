/** What a system's adapter reads off an actor and its spells, in no game system's shape. */

import type { Phrase } from "./phrase";

export type Edition = "adnd" | "5e";

/** On fifth edition, "wizard" is the wizard class and "priest" a cleric or druid. */
export type CasterType = "wizard" | "priest" | "other";

export interface CastingClass {
  /** What a GM names in the class rules: lower case, such as "wizard" or "magic-user". */
  id: string;
  name: string;
  level: number;
  calling: CasterType;
  /** "partial" is a half or third caster. AD&D wizards and priests are "full". "none" has a pool and no spells. */
  progression: "full" | "partial" | "pact" | "none";
  /** A key of `Creature.scores`. */
  ability: string;
  /** A dual-class character's abandoned class. */
  former?: boolean;
}

/** Whether a class has ordinary spell slots. */
export const hasSlots = ({ calling }: CastingClass, edition: Edition): boolean =>
  edition === "5e" || calling !== "other";

export interface Creature {
  name: string;
  npc: boolean;
  /** Casting classes only. A classless NPC gets one made up from its caster level. */
  classes: CastingClass[];
  /** With no classes: what would make it a caster. */
  whyNoClass?: Phrase;
  /** The character level, which sizes the pool of an actor with no casting class. */
  level?: number;
  /** The highest level of which it has a slot, from any source, items and effects included. */
  highestSlot?: number;
  /** The slots that are left, from level 1. Missing where each memorised spell is its own slot. */
  slotsLeft?: number[];
  /** Fifth edition: the combined slot caster level, without Pact Magic. */
  slotLevel?: number;
  /** Keyed "int", "wis", "cha" and so on. A missing score counts as 10. */
  scores: Partial<Record<string, number>>;
  /** Missing where the system cannot tell. */
  hp?: { value: number; max: number };
  /** The chance, 0 to 1, of passing a save versus paralyzation. On fifth edition it has a `dc`, and may name an ability. */
  saveChance(dc: number, ability?: string): number;
  /** The specialist school that the system suggests. The actor's profile overrules it. */
  school?: string;
  surprised?: boolean;
  /** Whether *read magic* is among the active effects. */
  readsMagic?: boolean;

  // The rest exists on fifth edition only.
  proficiency?: number;
  /** The whole modifier of a skill, by its key or name. */
  skill?(name: string): number | undefined;
  exhaustion?: number;
  hitDice?: number;
  /** Missing without Font of Magic. */
  sorceryPoints?: number;
  mostSorceryPoints?: number;
  arcaneRecovery?: boolean;
}

export interface Spell {
  /** Unique within the actor. */
  id: string;
  name: string;
  img?: string;
  /** Its own level. NaN where that cannot be read, which refuses the cast. */
  level: number;
  /** "feature" is anything else that would spend a slot of this level. */
  source: "book" | "scroll" | "feature";
  /** AD&D: which kind of class casts it. Missing means the caster's own. */
  calling?: CasterType;
  /** Fifth edition: the id of the class that it was learned with, if the system says. */
  classId?: string;
  /** As typed, such as "Invocation/Evocation" or "evo". */
  school: string;
  /** As typed, such as "3", "1 rd.", "10 minutes" or "reaction". */
  time: string;
  /** Prepared or memorised according to the system. */
  prepared: boolean;
  learned: boolean;
  /** A formula that replaces the cost of its level. */
  price?: string;
  mastered?: boolean;
  /** The caster can cast it as a ritual. */
  ritual?: boolean;
  /** It has a use of its own left, such as a feat's daily cast, so No cost may go above the highest level. */
  ownUse?: boolean;
  /** Overrules `Creature.slotsLeft` and `prepared`: whether the system has a slot for it just now. */
  hasSlot?: boolean;

  // What a boost can help. Each is missing where the system cannot tell, and the boost is then offered.
  hasSave?: boolean;
  hasDamage?: boolean;
  /** A higher casting level makes it stronger. */
  scales?: boolean;
}
