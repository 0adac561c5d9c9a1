import type { Choices } from "../core/model/choices";
import type { Spell } from "../core/model/creature";
import type { Penalty } from "../core/model/fatigue";
import type { OPERATIONS } from "../core/model/modifier";
import type { Phrase, Refused } from "../core/model/phrase";
import type { ActorCost, CastParameters } from "../core/model/ruleset";
import type { RestKind } from "../core/model/shared-state";
import type { Receipt } from "../core/service/chat-card";
import type { GameSystem } from "../core/service/ports";
import type { SystemSelfTest } from "../features/self-test/types";

/** An Active Effect change in neither generation's shape. */
export interface EffectChange {
  key: string;
  operation: keyof typeof OPERATIONS | "custom";
  value: string | number;
  priority?: number;
}

/** Changes to an actor and its items. Keys may be dotted paths. */
export interface Updates {
  actor: Record<string, unknown>;
  items?: ({ _id: string } & Record<string, unknown>)[];
}

export interface CastRequest {
  choices?: Partial<Choices>;
  /** False skips the dialog. A risk is confirmed all the same. */
  dialog?: boolean;
}

/** A long casting that has ended. Its boosts are on the receipt's card. */
interface ReleasedCast {
  spellId: string;
  /** What the adapter stored with the cast. */
  systemData?: Record<string, unknown>;
  /** The chat mode of a cast that was not public. */
  messageMode?: string;
}

/** A game system, as the module needs it inside Foundry. */
export interface SystemAdapter extends GameSystem<Actor> {
  /** Whether this adapter serves the system. The first adapter in the list that says yes is used. */
  serves(systemId: string): boolean;
  /** Runs at `init`, once the runtime exists. Register the system's hooks here, each part through `startParts`. */
  start(): void;
  /** Runs at `ready`. Says what the adapter relies on and cannot find, or what else the GM must know. */
  startUpProblems(): Phrase[];
  /** Loads what "Check this world" needs of this adapter. */
  loadSelfTest(): Promise<SystemSelfTest>;

  /**
   * Casts as a click on the sheet would, card and all, and tells the user of a refusal. Gives nothing when the
   * system paid in its own way.
   */
  cast: (actor: Actor, spellId: string, request: CastRequest) => Promise<Receipt | Refused | undefined>;
  /** What takes hit points and the like (1) or gives it back (-1). It goes out with the ledger entry. */
  actorCostUpdates: (actor: Actor, cost: ActorCost, sign: 1 | -1) => Updates;
  /** The changes that make fatigue bite. */
  penaltyChanges: (actor: Actor, penalty: Penalty) => EffectChange[];

  /** The item behind a spell of `readBook`. */
  spellItem(actor: Actor, spellId: string): Item | undefined;
  /** The system's own rest, without a dialog. It gives something true if it took place. Without it, ours is used. */
  rest?(actor: Actor, kind: RestKind, options: { card: boolean }): Promise<unknown>;
  /** Where our rest is used: restores the system's own slots after a long one, so that one press is one night. */
  refillSlots?(actor: Actor): Promise<unknown>;
  /** Makes a held spell take effect, at no cost, and posts its card with the receipt in it. */
  release?(actor: Actor, receipt: Receipt, cast: ReleasedCast): Promise<unknown>;
  /** A spell's damage or healing when cast so, such as "9d6", for the dialog. */
  spellFormula?(actor: Actor, spell: Spell, effect: CastParameters): string | undefined;
  /** The system takes any rolls on a message for an attack or for damage, so ours are animated and not attached. */
  claimsRolls?: boolean;

  /** The tab lists the spells and casts them, since the system's sheet cannot be relied on to. */
  listsSpells: boolean;
  /** The fields of a spell's notes that this system lacks or often gets wrong. */
  spellNotes: readonly ("level" | "school" | "time" | "formula" | "learned" | "calling")[];
}
