import type { Choices } from "../model/choices";
import type { Spell } from "../model/creature";
import type { ActionInput } from "../model/ruleset";
import { restOutcome, type Rest } from "../model/time-actions";
import type { Acts } from "./acts";
import { deferred } from "./deferred";
import type { Desk } from "./desk";
import { buildEntry, type UnsavedEntry } from "./build-entry";
import { needsUpkeep } from "./due";
import { historyOf } from "./history";
import { createLock } from "./lock";
import type { PerformOptions } from "./perform";
import type { CasterSnapshot } from "./reader";
import { planAction, type Step } from "./steps";

/** The use cases. Everything outside `play` comes in here. Those that write are loaded when the first is called. */
export function createPlay<Actor extends object>(desk: Desk<Actor>, loadActs: () => Promise<Acts<Actor>>) {
  const { ports } = desk;
  const acts = deferred(loadActs, "perform", "undo", "coverWithClock", "keepUp");
  // The lock is taken before the wait for the code, so that steps happen in the order asked.
  const lock = createLock();
  const locked = <T>(actor: Actor, task: () => Promise<T>) => lock(ports.store.idOf(actor), task);
  const perform = (actor: Actor, steps: Step[], options?: PerformOptions) =>
    locked(actor, () => acts.perform(actor, steps, options));

  return {
    read: desk.read,
    entryOf: desk.entryOf,
    history: (snapshot: CasterSnapshot) => historyOf(snapshot, ports.rulesets, ports.user.current()),

    perform,

    cast: (actor: Actor, spell: Spell, choices?: Partial<Choices>, options?: PerformOptions) =>
      perform(actor, [{ spell, choices }], options),

    act: (actor: Actor, action: string, input?: ActionInput, options?: PerformOptions) =>
      perform(actor, [{ action, input }], options),

    /** An attack lengthens the wait after a hurried spell. For anyone who is not waiting, it does nothing. */
    recordAttack(actor: Actor): void {
      const snapshot = desk.open(actor);
      if (!("refusal" in snapshot) && !planAction(snapshot, "attack").refusal)
        void perform(actor, [{ action: "attack" }]);
    },

    /** A rest of our own, with the recovery saves that it allows. */
    rest: (actor: Actor, rest: Rest, options?: PerformOptions) =>
      perform(actor, [{ rest }, { action: "saves", optional: true }], options),

    /**
     * A rest's entry, at once, for a host to add to the system's own write. `startedAt` is for a rest that the clock
     * has already been moved over.
     */
    buildRestEntry(actor: Actor, rest: Rest, startedAt?: number): UnsavedEntry | undefined {
      const snapshot = desk.open(actor);
      if ("refusal" in snapshot) return undefined;
      const outcomes = [restOutcome(snapshot.ruleset, snapshot.ctx, rest)];
      return buildEntry(ports, actor, { ...snapshot, now: startedAt ?? snapshot.now }, { kind: "rest", outcomes });
    },

    /** Tells listeners of a drafted entry that the host has since written. */
    announce: (actor: Actor, pending: UnsavedEntry) => ports.events.recorded(actor, pending),

    undo: (actor: Actor, key: string) => locked(actor, () => acts.undo(actor, key)),

    markRestAsClocked: (actor: Actor, key: string, startedAt: number) =>
      locked(actor, () => acts.coverWithClock(actor, key, startedAt)),

    /** Brings an actor up to date after it, the clock or the rules have changed. */
    runUpkeep: (actor: Actor): Promise<void> =>
      locked(actor, async () => {
        const isDue = ports.user.owns(actor) && needsUpkeep(desk.read(actor), ports.store.showsStatus(actor));
        if (isDue) await acts.keepUp(actor);
      }),
  };
}

export type Play<Actor extends object> = ReturnType<typeof createPlay<Actor>>;
