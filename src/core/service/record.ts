import { refuse } from "../model/phrase";
import { CANCELLED, type Declined, type Desk } from "./desk";
import type { UnsavedEntry } from "./build-entry";
import type { Effects } from "./ports";

export type WritingDesk<Actor extends object> = Desk<Actor> & { effects: Effects<Actor> };

/** Writes a pending entry in place of the store. Resolving to `false` calls the whole thing off. */
export type Commit = (pending: UnsavedEntry) => Promise<unknown>;

/** An error on the way to the ledger, such as a vetoed save or a refused write. Nothing has been stored. */
export const failure = (error?: unknown): Declined =>
  refuse("notWritten", { reason: error instanceof Error ? error.message : "" });

/** A write can be vetoed in silence or refused with an error. Only the ledger tells whether it counts. */
export async function record<Actor extends object>(
  desk: WritingDesk<Actor>,
  actor: Actor,
  pending: UnsavedEntry,
  write: Commit = ({ patch, toll }) => desk.effects.write(actor, patch, toll),
): Promise<Declined | undefined> {
  let thrown: unknown;
  try {
    if ((await write(pending)) === false && !desk.entryOf(actor, pending.key)) return CANCELLED;
  } catch (error) {
    thrown = error;
  }
  if (!desk.entryOf(actor, pending.key)) return failure(thrown);
  desk.ports.events.recorded(actor, pending);
  return undefined;
}
