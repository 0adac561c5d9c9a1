import type { Patch } from "../ledger/entry";
import type { ActingUser } from "../ledger/undo";
import type { Choices } from "../model/choices";
import type { Spell } from "../model/creature";
import type { Penalty } from "../model/fatigue";
import type { HouseRules } from "../model/house-rules";
import type { Modifier } from "../model/modifier";
import type { Phrase } from "../model/phrase";
import type { FormulaData, Preview, Ruleset, Range, ActorCost } from "../model/ruleset";
import type { Receipt } from "./chat-card";
import type { Host, Rolled, SaveRolled } from "./host";

/** What shows on the token. */
export interface Statuses {
  fatigue: number;
  penalty: Penalty;
  unconscious: boolean;
  dead: boolean;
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
  showsStatus(actor: Actor): boolean;
}

/** What reading a caster needs. */
export interface Ports<Actor> {
  rulesets: readonly Ruleset[];
  host: Host<Actor>;
  store: Store<Actor>;
  clock: {
    now(): number;
    isFighting(actor: Actor): boolean;
  };
  measure(actor: Actor, formula: string, data?: FormulaData, lenient?: boolean): Range | undefined;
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
}

/** What changing a caster needs besides. */
export interface Effects<Actor> {
  confirm(actor: Actor, risks: Phrase[]): Promise<boolean>;
  roll(actor: Actor, formula: string, data?: FormulaData): Promise<Rolled>;
  /** The system's own save versus paralyzation, with no dialog and no message. `dc` is for fifth edition. */
  rollSave: (actor: Actor, dc: number) => Promise<SaveRolled>;
  /** Writes the patch, and takes the toll (1) or gives it back (-1), together. */
  write(actor: Actor, patch: Patch, toll?: ActorCost, sign?: 1 | -1): Promise<unknown>;
  /** Writes only what differs. */
  showStatuses(actor: Actor, statuses: Statuses): Promise<unknown>;
  post(actor: Actor, receipt: Receipt): Promise<unknown>;
  markCardUndone(actor: Actor, key: string): Promise<unknown>;
}
