import type { Choices } from "../model/choices";
import type { Spell } from "../model/creature";
import type { Refused } from "../model/phrase";
import type { ActionInput } from "../model/ruleset";
import { restOutcome, type Rest } from "../model/time-actions";
import { buildEntry, type UnsavedEntry } from "./build-entry";
import type { Receipt } from "./chat-card";
import { historyOf, type HistoryRow } from "./history";
import { createLock } from "./lock";
import { prepareEntry, type PrepareOptions } from "./prepare";
import { CasterReader, type CasterSnapshot } from "./reader";
import { announceIfSaved, notWritten, writeEntry } from "./save";
import { planAction, type Step } from "./steps";
import { undo } from "./undo";
import { runUpkeep, showStatuses } from "./upkeep";

export interface PerformOptions extends PrepareOptions {
  /** False leaves the card to the caller. */
  post?: boolean;
}

/**
 * Everything that can be asked of a caster, or done to one. A change is three steps under the actor's lock: `prepare`
 * an entry, write it, and `confirmSaved`. `perform` takes all three. A system that has a write of its own to join,
 * as dnd5e does, takes them itself.
 */
export class CasterService<Actor extends object> extends CasterReader<Actor> {
  readonly #lock = createLock();

  /** Runs one task at a time for each actor, in the order asked. */
  withLock<T>(actor: Actor, task: () => Promise<T>): Promise<T> {
    return this.#lock(this.ports.store.idOf(actor), task);
  }

  /** Reads the caster, quotes, has any risk confirmed, and rolls. The entry is not yet written. */
  prepare(actor: Actor, steps: Step[], options: PrepareOptions = {}): Promise<UnsavedEntry | Refused> {
    return prepareEntry(this, actor, steps, options);
  }

  /** If the entry has landed, calls the hooks, shows statuses and posts the card. `error` is what the write threw. */
  async confirmSaved(
    actor: Actor,
    entry: UnsavedEntry,
    { post = true, error }: { post?: boolean; error?: unknown } = {},
  ): Promise<Receipt | Refused> {
    if (!this.announceIfSaved(actor, entry)) return notWritten(error);
    await Promise.all([
      showStatuses(this.ports, actor, this.read(actor)),
      post && entry.card.lines.length > 0 && this.ports.post(actor, entry),
    ]);
    return entry;
  }

  /** Calls the hooks for an entry if it has landed, and says whether it has. */
  announceIfSaved(actor: Actor, entry: UnsavedEntry): boolean {
    return announceIfSaved(this, actor, entry);
  }

  perform(actor: Actor, steps: Step[], { post, ...options }: PerformOptions = {}): Promise<Receipt | Refused> {
    return this.withLock(actor, async () => {
      const entry = await this.prepare(actor, steps, options);
      if (entry.refusal) return entry;
      const { error } = await writeEntry(this.ports, actor, entry);
      return this.confirmSaved(actor, entry, { post, error });
    });
  }

  cast(actor: Actor, spell: Spell, choices?: Partial<Choices>, options?: PerformOptions) {
    return this.perform(actor, [{ spell, choices }], options);
  }

  act(actor: Actor, action: string, input?: ActionInput, options?: PerformOptions) {
    return this.perform(actor, [{ action, input }], options);
  }

  /** A rest of our own, with the recovery saves that it allows. */
  rest(actor: Actor, rest: Rest, options?: PerformOptions) {
    return this.perform(actor, [{ rest }, { action: "saves", optional: true }], options);
  }

  /**
   * A rest's entry, for a system to add to its own write from a hook, which cannot wait. `startedAt` is for a rest
   * that the clock has already been moved over.
   */
  buildRestEntry(actor: Actor, rest: Rest, startedAt?: number): UnsavedEntry | undefined {
    const snapshot = this.requireOwnedCaster(actor);
    if ("refusal" in snapshot) return undefined;
    const outcomes = [restOutcome(snapshot.ruleset, snapshot.ctx, rest)];
    return buildEntry(this.ports, actor, { ...snapshot, now: startedAt ?? snapshot.now }, { kind: "rest", outcomes });
  }

  /** For a system that moves the clock over a rest only afterwards, so that the rest's hours count once. */
  markRestAsClocked(actor: Actor, key: string, startedAt: number): Promise<void> {
    return this.withLock(actor, async () => {
      const changes = this.entryOf(actor, key)?.changes?.map((change) =>
        change.pass ? { ...change, pass: { ...change.pass, clock: true } } : change,
      );
      if (changes) await this.ports.write(actor, { entries: { [key]: { at: startedAt, changes } } });
    });
  }

  /** An attack lengthens the wait after a hurried spell. For anyone who is not waiting, it does nothing. */
  recordAttack(actor: Actor): void {
    const snapshot = this.requireOwnedCaster(actor);
    if (!("refusal" in snapshot) && !planAction(snapshot, "attack").refusal) void this.act(actor, "attack");
  }

  undo(actor: Actor, key: string): Promise<Refused | undefined> {
    return this.withLock(actor, () => undo(this, actor, key));
  }

  /** Brings an actor up to date after it, the clock or the rules have changed. */
  runUpkeep(actor: Actor): Promise<void> {
    return this.withLock(actor, () => runUpkeep(this, actor));
  }

  history(snapshot: CasterSnapshot): HistoryRow[] {
    return historyOf(snapshot, this.ports.rulesets, this.ports.user.current());
  }
}
