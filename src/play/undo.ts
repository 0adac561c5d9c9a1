import { undoable } from "../ledger/undo";
import type { Refused } from "../rules/note";
import { failure, type Desk } from "./desk";
import { showStatuses } from "./upkeep";

/** The entry, if this user may undo it. With `aborted`, the cast never took place, so its dice do not bind. */
export function findUndoable<Actor extends object>(desk: Desk<Actor>, actor: Actor, key: string, aborted = false) {
  const reading = desk.open(actor);
  if ("refusal" in reading) return reading;
  const user = desk.ports.user.current();
  return undoable(reading.ledger, key, { ...user, gm: user.gm || aborted });
}

/** Voids an entry and gives back its toll, in one write. */
export function undo<Actor extends object>(
  desk: Desk<Actor>,
  actor: Actor,
  key: string,
  { aborted = false } = {},
): Promise<Refused | undefined> {
  const { store, chat, events } = desk.ports;
  return desk.locked(actor, async () => {
    const entry = findUndoable(desk, actor, key, aborted);
    if ("refusal" in entry) return entry;
    const voided = entry.toll ? { live: 0, repaid: true } : { live: 0 };
    await store.write(actor, { entries: { [key]: voided } }, entry.toll, -1).catch(() => undefined);
    if (desk.entryOf(actor, key)?.live !== 0) return failure();
    events.undone(actor, key);
    await Promise.all([showStatuses(desk, actor, desk.read(actor)), chat.strikeOut(actor, key)]);
    return undefined;
  });
}
