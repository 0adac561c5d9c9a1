import { takeWhile } from "es-toolkit";
import type { KeyedEntry } from "../ledger/entry";
import type { Ledger } from "../ledger/ledger";
import { undoable, undoableEntries } from "../ledger/undo";
import { compact, phrase, type Refused } from "../model/phrase";
import type { CasterReader } from "./reader";
import { notWritten } from "./save";

/** A rest that joined the system's own write could roll no dice, so the dice that it earned are the next entries. */
function diceAfter(ledger: Ledger, rest: KeyedEntry): KeyedEntry[] {
  const pass = rest.kind === "rest" && rest.changes?.[0]?.pass;
  if (!pass) return [];
  const endedAt = rest.at + (pass.clock ? pass.seconds : 0);
  const later = undoableEntries(ledger).filter(({ seq }) => seq > rest.seq);
  return takeWhile(later, ({ kind, at }) => (kind === "saves" || kind === "restDice") && at <= endedAt).filter(
    ({ live }) => live > 0,
  );
}

/** Voids an entry and gives back what it took from the actor, in one write. The card says what could not be undone. */
export async function undo<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  key: string,
): Promise<Refused | undefined> {
  const { ports } = reader;
  const snapshot = reader.requireOwnedCaster(actor);
  if ("refusal" in snapshot) return snapshot;
  const entry = undoable(snapshot.ledger, key, snapshot.viewer, snapshot.now);
  if ("refusal" in entry) return entry;

  const entries = {
    ...Object.fromEntries(diceAfter(snapshot.ledger, entry).map((each) => [each.key, { live: 0 }])),
    [key]: entry.actorCost ? { live: 0, refunded: true } : { live: 0 },
  };
  // Only the ledger tells whether a write counts.
  const error = await ports.write(actor, { entries }, entry.actorCost, -1).catch((thrown: unknown) => thrown);
  if (reader.entryOf(actor, key)?.live !== 0) return notWritten(error);

  const keys = Object.keys(entries);
  for (const each of keys) ports.events.undone(actor, each);
  const keptBySystem = await ports.system.undo?.(actor, entry).catch((thrown: unknown) => ports.reportError?.(thrown));
  const kept = compact([entry.systemRest && phrase("card.kept.rest"), ...(keptBySystem ?? [])]);
  await Promise.all(keys.map((each) => ports.markCardUndone(actor, each, each === key ? kept : [])));
  return undefined;
}
