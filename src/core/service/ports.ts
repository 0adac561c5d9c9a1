import type { Patch } from "../ledger/entry";
import type { ActingUser } from "../ledger/undo";
import type { Choices } from "../model/choices";
import type { Creature, Edition, Spell } from "../model/creature";
import type { Penalty } from "../model/fatigue";
import type { HouseRules } from "../model/house-rules";
import type { Modifier } from "../model/modifier";
import type { Phrase } from "../model/phrase";
import type { ActorCost, FormulaData, Preview, Range, Ruleset } from "../model/ruleset";
import type { Receipt } from "./chat-card";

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

/** What shows on the token. */
export interface Statuses {
  fatigue: number;
  penalty: Penalty;
  unconscious: boolean;
  dead: boolean;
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
  /** The system's own save versus paralyzation, with no dialog and no message. `dc` is for fifth edition. */
  rollSave: (actor: Actor, dc: number) => Promise<SaveRolled>;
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
}

/** All that the service needs from outside. `Actor` is Foundry's in play, and a plain object in unit tests. */
export interface Ports<Actor> {
  rulesets: readonly Ruleset[];
  system: GameSystem<Actor>;
  store: Store<Actor>;
  clock: {
    now(): number;
    isFighting(actor: Actor): boolean;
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
  formulaRange(actor: Actor, formula: string, data?: FormulaData, lenient?: boolean): Range | undefined;
  roll(actor: Actor, formula: string, data?: FormulaData): Promise<Rolled>;
  confirm(actor: Actor, risks: Phrase[]): Promise<boolean>;
  /** Writes the patch, and takes the cost (1) or gives it back (-1), together. */
  write(actor: Actor, patch: Patch, cost?: ActorCost, sign?: 1 | -1): Promise<unknown>;
  /** Writes only what differs. */
  showStatuses(actor: Actor, statuses: Statuses): Promise<unknown>;
  post(actor: Actor, receipt: Receipt): Promise<unknown>;
  markCardUndone(actor: Actor, key: string): Promise<unknown>;
}
