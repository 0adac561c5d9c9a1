import type { Choices } from "../rules/choices";
import type { Spell } from "../rules/creature";
import type { Refused } from "../rules/note";
import type { ActionInput } from "../rules/ruleset";
import { restOutcome, type Rest } from "../rules/time-actions";
import { createDesk } from "./desk";
import { draft, type Pending } from "./draft";
import { historyOf } from "./history";
import { perform, type PerformOptions } from "./perform";
import type { Ports } from "./ports";
import type { CasterReading } from "./reading";
import { planAction, type Step } from "./steps";
import { findUndoable, undo } from "./undo";
import { coverWithClock, settle } from "./upkeep";

/** The use cases, bound to their ports. Everything outside `play` comes in here. */
export function createPlay<Actor extends object>(ports: Ports<Actor>) {
  const desk = createDesk(ports);
  return {
    read: desk.read,
    entryOf: desk.entryOf,
    history: (reading: CasterReading) => historyOf(reading, ports.rulesets, ports.user.current()),

    perform: (actor: Actor, steps: Step[], options?: PerformOptions) => perform(desk, actor, steps, options),

    cast: (actor: Actor, spell: Spell, choices?: Partial<Choices>, options?: PerformOptions) =>
      perform(desk, actor, [{ spell, choices }], options),

    act: (actor: Actor, action: string, input?: ActionInput, options?: PerformOptions) =>
      perform(desk, actor, [{ action, input }], options),

    /** An attack lengthens the wait after a hurried spell. For anyone who is not waiting, it does nothing. */
    noteAttack(actor: Actor): void {
      const reading = desk.open(actor);
      if (!("refusal" in reading) && !planAction(reading, "attack").refusal)
        void perform(desk, actor, [{ action: "attack" }]);
    },

    /** A rest of our own, with the recovery saves that it allows. */
    rest: (actor: Actor, rest: Rest, options?: PerformOptions) =>
      perform(desk, actor, [{ rest }, { action: "saves", optional: true }], options),

    /**
     * A rest's entry, at once, for a host to add to the system's own write. `startedAt` is for a rest that the clock
     * has already been moved over.
     */
    draftRest(actor: Actor, rest: Rest, startedAt?: number): Pending | undefined {
      const reading = desk.open(actor);
      if ("refusal" in reading) return undefined;
      const outcomes = [restOutcome(reading.ruleset, reading.scene, rest)];
      return draft(ports, actor, { ...reading, now: startedAt ?? reading.now }, { kind: "rest", outcomes });
    },

    /** Tells listeners of a drafted entry that the host has since written. */
    announce: (actor: Actor, pending: Pending) => ports.events.recorded(actor, pending),

    /** Why this user may not undo an entry. Nothing if they may. */
    undoRefusal(actor: Actor, key: string): Refused | undefined {
      const entry = findUndoable(desk, actor, key);
      return "refusal" in entry ? entry : undefined;
    },

    undo: (actor: Actor, key: string) => undo(desk, actor, key),
    coverWithClock: (actor: Actor, key: string, startedAt: number) => coverWithClock(desk, actor, key, startedAt),
    settle: (actor: Actor) => settle(desk, actor),
  };
}

export type Play<Actor extends object> = ReturnType<typeof createPlay<Actor>>;
