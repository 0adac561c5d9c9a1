import type { Spell } from "../../core/model/creature";
import type { Receipt } from "../../core/service/chat-card";
import type { SystemAdapter } from "../adapter";
import type { ClassLevel } from "./classes";

export const ACTOR = "CONFIG.Actor.documentClass.prototype";
export const ITEM = "CONFIG.Item.documentClass.prototype";

/** What the rules need to know of an actor. Each is read from a path, or typed on the tab. */
export const FACTS = ["class", "level", "int", "wis", "hp", "maxHp", "save"] as const;
export type FactName = (typeof FACTS)[number];

/** Paths from the actor. The one for `save` holds the d20 roll needed against paralyzation. */
export type FactPaths = Partial<Record<FactName | "school", string>>;

/** What tells one AD&D-style system from another. `oldSchoolAdapter` makes an adapter of it. */
export interface OldSchoolSystem extends Pick<SystemAdapter, "penaltyChanges"> {
  /** Missing for an actor that is no creature. */
  paths(actor: Actor): FactPaths | undefined;
  /** The facts that can be typed on the tab. A typed fact comes before its path. */
  typed(actor: Actor): readonly FactName[];
  isNpc(actor: Actor): boolean;
  /** For a system with class items. Otherwise the facts `class` and `level` give them. */
  classes?(actor: Actor): ClassLevel[];
  /** What active effects add to a save versus paralyzation, beyond changing the number needed. */
  saveBonus?(actor: Actor): number;

  spellType(): string;
  spells(actor: Actor): Item[];
  /** Made once for a whole book. What it leaves out has a default. */
  spellReader(actor: Actor): (item: Item) => Partial<Spell> & Pick<Spell, "level">;
  cards: CardPoster;
  /** Casts from a slot, where the system has a way to. */
  castFromSlot?(actor: Actor, item: Item): Promise<unknown> | undefined;

  weaponType(): string;
  /** The host adds weapon mastery to the system's rolls. */
  appliesMastery?: boolean;
}

/** How a system shows a cast. */
export interface CardPoster {
  /** The spell's own roll, with `@level` for the casting level. */
  rollOf(actor: Actor, item: Item): SpellRoll | undefined;
  /** Shows a spell that was paid for and has gone off, with our card. `roll` has the cast's boosts in it. */
  postSpell(actor: Actor, item: Item, receipt: Receipt, roll: BoostedRoll | undefined): Promise<unknown>;
}

export interface SpellRoll {
  formula: string;
  /** Only damage gains a bonus per die. */
  damage: boolean;
}

export interface BoostedRoll {
  formula: string;
  /** The system, left to itself, would roll something else. */
  altered: boolean;
}
