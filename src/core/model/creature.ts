/** What a host reads off an actor and its spells. Plain data, in no game system's shape. */

export type Edition = "adnd" | "5e";

/** On fifth edition, "wizard" is the wizard class and "priest" a cleric or druid. */
export type CasterType = "wizard" | "priest" | "other";

export interface CastingClass {
  /** What a GM names in the class rules: lower case, such as "wizard" or "magic-user". */
  id: string;
  name: string;
  level: number;
  calling: CasterType;
  /** "partial" is a half or third caster. AD&D wizards and priests are "full". */
  progression: "full" | "partial" | "pact";
  /** A key of `Creature.scores`. */
  ability: string;
  /** A dual-class character's abandoned class. */
  former?: boolean;
}

export interface Creature {
  name: string;
  npc: boolean;
  /** Casting classes only. A classless NPC gets one made up from its caster level. */
  classes: CastingClass[];
  /** Fifth edition: the combined slot caster level, without Pact Magic. */
  slotLevel?: number;
  /** Keyed "int", "wis", "cha" and so on. A missing score counts as 10. */
  scores: Partial<Record<string, number>>;
  /** Missing where the host cannot tell. */
  hp?: { value: number; max: number };
  /** The chance, 0 to 1, of passing a save versus paralyzation. `dc` is for fifth edition. */
  saveChance(dc: number): number;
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
}
