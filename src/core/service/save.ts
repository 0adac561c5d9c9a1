import { refuse, type Refused } from "../model/phrase";
import type { UnsavedEntry } from "./build-entry";
import type { Ports } from "./ports";
import type { CasterReader } from "./reader";

/** The refusal for an error on the way to the ledger, such as a vetoed save or a refused write. */
export const notWritten = (error?: unknown): Refused =>
  refuse("notWritten", { reason: error instanceof Error ? error.message : "" });

/** Never throws, since an entry may land despite an error, and may be vetoed without one. */
export const writeEntry = <Actor>(
  ports: Ports<Actor>,
  actor: Actor,
  entry: UnsavedEntry,
): Promise<{ error?: unknown }> =>
  ports.write(actor, entry.patch, entry.actorCost).then(
    () => ({}),
    (error: unknown) => ({ error }),
  );

/** Only the ledger tells whether a write counts. */
export function announceIfSaved<Actor extends object>(reader: CasterReader<Actor>, actor: Actor, entry: UnsavedEntry) {
  const isSaved = reader.entryOf(actor, entry.key) !== undefined;
  if (isSaved) reader.ports.events.recorded(actor, entry);
  return isSaved;
}
