import type { ActorClass } from "../../core/adnd/classes";
import type { Spell } from "../../core/model/creature";
import type { Receipt } from "../../core/service/chat-card";
import type { SystemAdapter } from "../adapter";

export const ACTOR = "CONFIG.Actor.documentClass.prototype";
export const ITEM = "CONFIG.Item.documentClass.prototype";

/** What the rules need to know of an actor. Each is read from a path, or typed on the tab. */
export const ACTOR_FIELDS = ["class", "level", "int", "wis", "hp", "maxHp", "save"] as const;
export type ActorField = (typeof ACTOR_FIELDS)[number];

/** Paths from the actor. The one for `save` holds the d20 roll needed against paralyzation. */
export type ActorPaths = Partial<Record<ActorField | "school", string>>;

/** A spell in the system's own words. What is left out has a default. */
export interface SystemSpell extends Partial<Pick<Spell, "source" | "school" | "time" | "prepared" | "learned">> {
  level: number;
  /** The list that it is from, such as "Cleric" or "Arcane". */
  list: string;
}

/** A spell's own roll, with `@level` for the casting level. */
export interface SpellRoll {
  formula: string;
  /** Only damage gains a bonus on each die. */
  isDamage: boolean;
}

/** A spell's roll with one cast's level and bonus in it. */
export interface CastRoll {
  formula: string;
  /** The system's own button would roll something else. */
  differs: boolean;
}

/** What tells one AD&D-style system from another. `oldSchoolAdapter` makes an adapter of it. */
export interface OldSchoolSystem extends Pick<SystemAdapter, "penaltyChanges"> {
  /** Gives nothing for an actor that is not a creature. */
  paths(actor: Actor): ActorPaths | undefined;
  /** The fields that can be typed on the tab. What is typed overrides the sheet. */
  typedFields(actor: Actor): readonly ActorField[];
  isNpc(actor: Actor): boolean;
  /** The actor's class items, if it has any. Otherwise the fields `class` and `level` give its classes. */
  classes?(actor: Actor): ActorClass[] | undefined;
  /** What active effects add to a save versus paralyzation, beyond changing the number needed. */
  saveBonus?(actor: Actor): number;

  spellType(): string;
  spells(actor: Actor): Item[];
  /** Called once for a whole spellbook, so that it can share work between the spells. */
  spellReader(actor: Actor): (item: Item) => SystemSpell;
  /** The text that says whether a spell is prepared, where the system uses words for that. */
  preparedText?(item: Item): string;
  rollOf(actor: Actor, item: Item): SpellRoll | undefined;
  /** The system's card has a button for the spell's roll, so we roll only what that button would get wrong. */
  hasRollButton?(item: Item): boolean;
  /** Posts a spell that has gone off, with our card, and rolls `formula` if there is one. */
  postSpell(actor: Actor, item: Item, receipt: Receipt, formula?: string): Promise<unknown>;
  /** Casts from a slot, where the system has a way to. */
  castFromSlot?(actor: Actor, item: Item): Promise<unknown> | undefined;

  weaponType(): string;
  /** Weapon mastery is added to the system's rolls. */
  appliesMastery?: boolean;
}
