import type { KeyedEntry, Patch } from "../ledger/entry";
import type { ActingUser } from "../ledger/visibility";
import type { Choices } from "../model/choices";
import type { Creature, Edition, Spell } from "../model/creature";
import type { HouseRules } from "../model/house-rules";
import type { Modifier } from "../model/modifier";
import type { Phrase } from "../model/phrase";
import type { ActorCost, FormulaData, FormulaRange, Preview, Ruleset } from "../model/ruleset";
import type { Visibility } from "../model/shared-state";
import type { Receipt } from "./chat-card";
import type { Statuses } from "./statuses";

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

/** What the service needs of a game system. */
export interface GameSystem<Actor> {
  edition: Edition;
  /** Seconds in a round. */
  round(): number;
  /** Gives nothing for an actor that could never cast, such as a vehicle. A fighter has no classes. */
  readCreature(actor: Actor): Creature | undefined;
  /** The spells that would spend a slot, cantrips included. */
  readBook(actor: Actor): Spell[];
  /** The system's own save versus paralyzation, with no dialog and no message. `dc` and `ability` are for fifth edition. */
  rollSave: (actor: Actor, dc: number, ability?: string) => Promise<SaveRolled>;
  /** For a copy that stands in for another actor, as a wild shape does: that actor, whose ledger the two share. */
  ledgerHolder?(actor: Actor): Actor;
  /** Takes back the system's part of an entry that has been voided. Says, in sentences, what it could not. */
  undo?(actor: Actor, entry: KeyedEntry): Promise<Phrase[]>;
}

export interface Store<Actor> {
  /** Tells apart unlinked tokens of one actor. */
  idOf(actor: Actor): string;
  newKey(): string;
  /** Throws `InvalidData`. */
  houseRules(): HouseRules;
  rawLedger(actor: Actor): unknown;
  rawProfile(actor: Actor): unknown;
  modifiers(actor: Actor): Modifier[];
  /** For an unlinked token, the actor that it was made from. */
  baseActorOf?(actor: Actor): Actor | undefined;
  /** Whether it has a Dead status that is not ours. */
  isMarkedDead?(actor: Actor): boolean;
}

/** All that the service needs from outside. `Actor` is Foundry's in play, and a plain object in unit tests. */
export interface Ports<Actor> {
  rulesets: readonly Ruleset[];
  system: GameSystem<Actor>;
  store: Store<Actor>;
  clock: {
    now(): number;
    isFighting(actor: Actor): boolean;
    isTurnOf?(actor: Actor): boolean;
  };
  user: {
    current(): ActingUser;
    owns(actor: Actor): boolean;
  };
  events: {
    /** False vetoes the cast. */
    beforeCast(actor: Actor, spell: Spell, choices: Choices, quote: Preview): boolean;
    recorded(actor: Actor, receipt: Receipt): void;
    undone(actor: Actor, key: string): void;
  };
  formulaRange(actor: Actor, formula: string, data?: FormulaData, lenient?: boolean): FormulaRange | undefined;
  roll(actor: Actor, formula: string, data?: FormulaData): Promise<Rolled>;
  /** The names of the custom rules that are switched on where the actor is. */
  places?(actor: Actor): string[];
  tableName?(uuid: string): string | undefined;
  draw?(uuid: string): Promise<{ rolled: Rolled; texts: string[] } | undefined>;
  confirm(actor: Actor, risks: Phrase[]): Promise<boolean>;
  /** Writes the patch, and takes the cost (1) or gives it back (-1), together. */
  write(actor: Actor, patch: Patch, cost?: ActorCost, sign?: 1 | -1): Promise<unknown>;
  /** Writes only what differs. */
  showStatuses(actor: Actor, statuses: Statuses): Promise<unknown>;
  /** Who will see a card of this kind, in this chat mode or the chat box's own. Nothing if everyone will. */
  visibilityOf?(actor: Actor, kind: string, messageMode?: string): Visibility | undefined;
  post(actor: Actor, receipt: Receipt): Promise<unknown>;
  markCardUndone(actor: Actor, key: string, kept: Phrase[]): Promise<unknown>;
  /** For the failure of work that nobody awaits. */
  reportError?(error: unknown): void;
}
