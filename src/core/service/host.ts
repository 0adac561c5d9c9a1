import type { Creature, Edition, Spell } from "../model/creature";

/** A roll as a card shows it. */
export interface Rolled {
  formula: string;
  total: number;
  /** The dice that count, in the order rolled. */
  faces: number[];
  dropped?: number[];
  /** The dice library's own object, for attaching to a message. */
  native?: unknown;
}

export interface SaveRolled extends Rolled {
  target: number;
  success: boolean;
}

/** What the use cases need of a game system. `Actor` is whatever stands for an actor there. */
export interface Host<Actor> {
  edition: Edition;
  /** Seconds in a round. */
  round(): number;
  /** Gives nothing for an actor that could never cast, such as a vehicle. A fighter has no classes. */
  readCreature(actor: Actor): Creature | undefined;
  /** The spells that would spend a slot, cantrips included. */
  readBook(actor: Actor): Spell[];
}
