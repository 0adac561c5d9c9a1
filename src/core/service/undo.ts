import type { KeyedEntry } from "../ledger/entry";
import { undoable, undoableEntries } from "../ledger/undo";
import type { Refused } from "../model/phrase";
import type { CasterReader } from "./reader";
import { notWritten } from "./save";
import { showStatuses } from "./upkeep";

/** A rest that joined the system's own write could roll no dice, so the saves that it earned are the next entry. */
function savesAfter<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  rest: KeyedEntry,
): string | undefined {
  const pass = rest.kind === "rest" && rest.changes?.[0]?.pass;
  if (!pass) return undefined;
  const snapshot = reader.requireOwnedCaster(actor);
  if ("refusal" in snapshot) return undefined;
  const next = undoableEntries(snapshot.ledger).find(({ seq }) => seq > rest.seq);
  return next?.kind === "saves" && next.live > 0 && next.at <= rest.at + (pass.clock ? pass.seconds : 0)
    ? next.key
    : undefined;
}

/** Voids an entry and gives back what it took from the actor, in one write. */
export async function undo<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  key: string,
): Promise<Refused | undefined> {
  const { ports } = reader;
  const snapshot = reader.requireOwnedCaster(actor);
  const entry = "refusal" in snapshot ? snapshot : undoable(snapshot.ledger, key, ports.user.current());
  if ("refusal" in entry) return entry;
  const saves = savesAfter(reader, actor, entry);
  const entries = {
    ...(saves && { [saves]: { live: 0 } }),
    [key]: entry.toll ? { live: 0, repaid: true } : { live: 0 },
  };
  await ports.write(actor, { entries }, entry.toll, -1).catch(() => undefined);
  if (reader.entryOf(actor, key)?.live !== 0) return notWritten();
  const keys = Object.keys(entries);
  for (const each of keys) ports.events.undone(actor, each);
  await Promise.all([
    showStatuses(ports, actor, reader.read(actor)),
    ...keys.map((each) => ports.markCardUndone(actor, each)),
  ]);
  return undefined;
}
