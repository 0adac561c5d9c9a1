import type { ActorClass } from "../../core/adnd/classes";
import type { Spell } from "../../core/model/creature";
import type { Receipt } from "../../core/service/chat-card";
import type { SystemAdapter, Updates } from "../adapter";

export const ACTOR = "CONFIG.Actor.documentClass.prototype";
export const ITEM = "CONFIG.Item.documentClass.prototype";

/** What the rules need to know of an actor. Each is read from a path, or typed on the tab. */
export const ACTOR_FIELDS = ["class", "level", "int", "wis", "hp", "maxHp", "save"] as const;
export type ActorField = (typeof ACTOR_FIELDS)[number];

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
type Ability = (typeof ABILITIES)[number];

export const abilityPaths = (pathOf: (ability: Ability) => string): ActorPaths =>
  Object.fromEntries(ABILITIES.map((ability) => [ability, pathOf(ability)]));

/** Paths from the actor. The one for `save` holds the d20 roll needed against paralyzation. */
export type ActorPaths = Partial<Record<ActorField | Ability | "school", string>>;

/** A spell in the system's own words. What is left out has a default. */
export interface SystemSpell extends Partial<Omit<Spell, "id" | "name" | "calling">> {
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

/** What tells one AD&D-style system from another. `oldSchoolAdapter` makes an adapter of it. */
export interface OldSchoolSystem extends Pick<SystemAdapter, "penaltyChanges" | "refillSlots"> {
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
  /** The level at which a button on the system's card would roll the spell. Nothing if there is no such button. */
  rollButtonLevel?(actor: Actor, item: Item): number | undefined;
  /** Posts a spell that has gone off, with our card, and rolls `formula` if there is one. */
  postSpell(actor: Actor, item: Item, receipt: Receipt, formula?: string): Promise<unknown>;
  /** What spends a memorised copy of a spell (1), or gives it back (-1). */
  slotUpdates?(actor: Actor, spellId: string, sign: 1 | -1): Updates["actor"];
  /** Casts from a slot, where the system has a way to. */
  castFromSlot?(actor: Actor, item: Item): Promise<unknown> | undefined;

  weaponType(): string;
  /** Weapon mastery is added to the system's rolls. */
  appliesMastery?: boolean;
}
