import type { Entry, KeyedEntry, Patch } from "../ledger/entry";
import { nextSeq } from "../ledger/ledger";
import type { Choices } from "../model/choices";
import type { Spell } from "../model/creature";
import type { Refused } from "../model/phrase";
import type { ActionInput } from "../model/ruleset";
import type { SharedChange, Visibility } from "../model/shared-state";
import type { Rest } from "../model/time-actions";
import { planAction, type ActionInputs, type ActionName } from "./actions";
import { buildEntry, type UnsavedEntry } from "./build-entry";
import type { Receipt } from "./chat-card";
import { historyOf, type HistoryRow } from "./history";
import { createLock } from "./lock";
import { prepareEntry, type PrepareOptions, type Steps } from "./prepare";
import { CasterReader, type CasterSnapshot } from "./reader";
import { buildRestEntry } from "./rest";
import { announceIfSaved, notWritten, writeEntry } from "./save";
import type { Step } from "./steps";
import { undo } from "./undo";
import { runUpkeep } from "./upkeep";

export interface PerformOptions extends PrepareOptions {
  /** False leaves the card to the caller. */
  post?: boolean;
}

/** The dice that time spent resting may have earned. */
export const AFTER_REST: Step[] = [
  { action: "restDice", optional: true },
  { action: "saves", optional: true },
];

/**
 * Everything that can be asked of a caster, or done to one. A change is three steps under the actor's lock: `prepare`
 * an entry, `save` it, and `confirmSaved`. `perform` takes all three. A system that has a write of its own to join,
 * as dnd5e does, takes them itself.
 */
export class CasterService<Actor extends object> extends CasterReader<Actor> {
  readonly #lock = createLock();

  #lockId(actor: Actor): string {
    const { store, system } = this.ports;
    return store.idOf(system.ledgerHolder?.(actor) ?? actor);
  }

  /** Runs one task at a time for each caster, in the order asked. */
  withLock<T>(actor: Actor, task: () => Promise<T>): Promise<T> {
    return this.#lock(this.#lockId(actor), task);
  }

  /** Whether this client is in the middle of a change to the caster. */
  isBusy(actor: Actor): boolean {
    return this.#lock.isHeld(this.#lockId(actor));
  }

  /** Reads the caster, quotes, has any risk confirmed, and rolls. The entry is not yet written. */
  prepare(actor: Actor, steps: Steps, options: PrepareOptions = {}): Promise<UnsavedEntry | Refused> {
    return prepareEntry(this, actor, steps, options);
  }

  /** Writes an entry by itself. It never throws: hand what it gives to `confirmSaved`. */
  save(actor: Actor, entry: UnsavedEntry): Promise<{ error?: unknown }> {
    return writeEntry(this.ports, actor, entry);
  }

  /** If the entry has landed, calls the hooks and posts the card. `error` is what the write threw. */
  async confirmSaved(
    actor: Actor,
    entry: UnsavedEntry,
    { post = true, error }: { post?: boolean; error?: unknown } = {},
  ): Promise<Receipt | Refused> {
    if (!this.announceIfSaved(actor, entry)) return notWritten(error);
    if (post && entry.card.lines.length > 0) await this.ports.post(actor, entry);
    return entry;
  }

  /** Calls the hooks for an entry if it has landed, and says whether it has. Upkeep follows. */
  announceIfSaved(actor: Actor, entry: UnsavedEntry): boolean {
    const isSaved = announceIfSaved(this, actor, entry);
    if (isSaved) this.#queueUpkeep(actor);
    return isSaved;
  }

  async perform(actor: Actor, steps: Steps, { post, ...options }: PerformOptions = {}): Promise<Receipt | Refused> {
    const done = await this.withLock(actor, async () => {
      const entry = await this.prepare(actor, steps, options);
      return entry.refusal ? entry : this.confirmSaved(actor, entry, { post, ...(await this.save(actor, entry)) });
    });
    // A caller that has a card to post must not wait for the statuses.
    if (post !== false) await this.whenIdle(actor);
    return done;
  }

  cast(actor: Actor, spell: Spell, choices?: Partial<Choices>, options?: PerformOptions) {
    return this.perform(actor, [{ spell, choices }], options);
  }

  act<Name extends ActionName>(actor: Actor, action: Name, input?: ActionInputs[Name], options?: PerformOptions) {
    return this.actByName(actor, action, input, options);
  }

  /** For a name from a button or a macro. One that the caster's ruleset does not have is refused. */
  actByName(actor: Actor, actionByName: string, input?: ActionInput, options?: PerformOptions) {
    return this.perform(actor, [{ actionByName, input }], options);
  }

  /** A rest of our own. It counts on plain slots too, for an actor that has played a ruleset. */
  rest(actor: Actor, rest: Rest, options?: PerformOptions): Promise<Receipt | Refused> {
    if (this.read(actor).status !== "slots") return this.perform(actor, [{ rest }, ...AFTER_REST], options);
    return this.withLock(actor, async () => {
      const entry = buildRestEntry(this, actor, rest, {});
      return entry.refusal ? entry : this.confirmSaved(actor, entry, await this.save(actor, entry));
    });
  }

  /**
   * The entry for a system's own rest, to add to its write from a hook, which cannot wait. `startedAt` is for a rest
   * that the clock has already been moved over. Nothing for the dead, or where there is nothing to record.
   */
  buildRestEntry(actor: Actor, rest: Rest, startedAt?: number): UnsavedEntry | undefined {
    const entry = buildRestEntry(this, actor, rest, { startedAt, systemRest: true });
    return entry.refusal ? undefined : entry;
  }

  /** For a system that moves the clock over a rest only afterwards, so that the rest's hours count once. */
  markRestAsClocked(actor: Actor, key: string, startedAt: number): Promise<void> {
    return this.#amend(actor, key, ({ changes }) => ({
      at: startedAt,
      changes: changes?.map((change) => (change.pass ? { ...change, pass: { ...change.pass, clock: true } } : change)),
    }));
  }

  /** Dice that an entry changed have since been rolled from its card, so a player can no longer undo it. */
  markRolled(actor: Actor, key: string): Promise<void> {
    return this.#amend(actor, key, ({ undoBy }) => (undoBy ? undefined : { undoBy: "gm" }));
  }

  /** Follows a card that was made private, or revealed. */
  setVisibility(actor: Actor, key: string, visibility: Visibility | undefined): Promise<void> {
    return this.withLock(actor, async () => {
      const entry = this.entryOf(actor, key);
      if (!entry || entry.visibility === visibility || !this.ports.user.owns(actor)) return;
      const patch: Patch = visibility
        ? { entries: { [key]: { visibility } } }
        : { entries: {}, remove: [`entries.${key}.visibility`] };
      await this.ports.write(actor, patch);
      this.#queueUpkeep(actor);
    });
  }

  /** Puts something on record for good, under any ruleset or none, for an actor that has a ledger. */
  record(actor: Actor, kind: string, permanent: SharedChange): Promise<void> {
    return this.withLock(actor, async () => {
      const ledger = this.ledgerOf(actor);
      if (ledger?.state.time === undefined) return;
      const target = { ledger, now: this.ports.clock.now() };
      const entry = buildEntry(this, actor, target, { kind, permanent, outcomes: [], automatic: true });
      if (entry.refusal) return;
      await this.ports.write(actor, entry.patch);
      this.#queueUpkeep(actor);
    });
  }

  /** Adds what a token did while it was unlinked to its actor's ledger. Its hit points and the like stay behind. */
  adoptEntries(actor: Actor, entries: KeyedEntry[]): Promise<void> {
    return this.withLock(actor, async () => {
      const ledger = this.ledgerOf(actor);
      if (!ledger || entries.length === 0) return;
      const adopted = entries.map(({ key, actorCost: _cost, systemData: _data, ...entry }, index) => {
        const newKey = this.entryOf(actor, key) ? this.ports.store.newKey() : key;
        return [newKey, { ...entry, seq: nextSeq(ledger) + index }] as const;
      });
      await this.ports.write(actor, { entries: Object.fromEntries(adopted) });
      this.#queueUpkeep(actor);
    });
  }

  /** An attack lengthens the wait after a hurried spell. For anyone who is not waiting, it does nothing. */
  recordAttack(actor: Actor): void {
    const snapshot = this.requireOwnedCaster(actor);
    if (!("refusal" in snapshot) && !planAction(snapshot, "attack").refusal) void this.act(actor, "attack");
  }

  async undo(actor: Actor, key: string): Promise<Refused | undefined> {
    const refused = await this.withLock(actor, () => undo(this, actor, key));
    if (!refused) this.#queueUpkeep(actor);
    await this.whenIdle(actor);
    return refused;
  }

  /** Brings an actor up to date after it, the clock, the rules or its combat's tracker have changed. */
  runUpkeep(actor: Actor, { trackerMoved = false } = {}): Promise<void> {
    return this.withLock(actor, () => runUpkeep(this, actor, trackerMoved));
  }

  /** Waits for all that has been asked of this caster so far, statuses included. */
  whenIdle(actor: Actor): Promise<void> {
    return this.withLock(actor, () => Promise.resolve());
  }

  history(snapshot: CasterSnapshot): HistoryRow[] {
    return historyOf(snapshot, this.ports.rulesets);
  }

  /** Runs once the lock is free, so that no card waits for a status. */
  #queueUpkeep(actor: Actor): void {
    this.runUpkeep(actor).catch((error: unknown) => this.ports.reportError?.(error));
  }

  #amend(actor: Actor, key: string, changesTo: (entry: KeyedEntry) => Partial<Entry> | undefined): Promise<void> {
    return this.withLock(actor, async () => {
      const entry = this.entryOf(actor, key);
      const changes = entry && this.ports.user.owns(actor) && changesTo(entry);
      if (changes) await this.ports.write(actor, { entries: { [key]: changes } });
    });
  }
}
