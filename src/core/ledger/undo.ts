import { sumBy } from "es-toolkit";
import { MINUTE } from "../model/casting-time";
import { refuse, type Refused } from "../model/phrase";
import type { KeyedEntry } from "./entry";
import type { Ledger } from "./ledger";
import type { ActingUser } from "./visibility";

/** Well inside the entries that a checkpoint leaves, so that an undo is never folded over while it travels. */
const UNDO_DEPTH = 50;

/** How much game time a player has to undo in. */
const UNDO_SECONDS = 10 * MINUTE;

/** What came of earlier entries, and so fixes them in place. */
const CONSEQUENCES = ["saves", "restDice", "castingHurt", "loseCasting", "release"];

/** The entries that did something and can still be undone, or answered from their cards. Oldest first. */
export const undoableEntries = (ledger: Ledger): KeyedEntry[] =>
  ledger.entries.slice(-UNDO_DEPTH).filter(({ changes }) => changes);

function isTooLate(entry: KeyedEntry, later: KeyedEntry[], now: number): boolean {
  const changes = later.flatMap(({ changes = [] }) => changes);
  const offClock = sumBy(changes, ({ pass }) => (pass && !pass.clock ? pass.seconds : 0));
  const onClock = Math.max(now, ...later.map(({ at }) => at)) - entry.at;
  return changes.some(({ rest }) => rest) || onClock + offClock >= UNDO_SECONDS;
}

/** Why this user may not undo one of `recent` at world time `now`. Undo is no reroll. */
export function undoRefusal(
  recent: KeyedEntry[],
  entry: KeyedEntry,
  user: ActingUser,
  now = entry.at,
): Refused | undefined {
  if (entry.live <= 0) return refuse("alreadyUndone");
  if (user.gm) return undefined;
  const later = recent.slice(recent.indexOf(entry) + 1).filter(({ live }) => live > 0);
  if (entry.by !== user.id || later.some(({ by }) => by === user.id)) return refuse("notLatest");
  if (entry.systemRest) return refuse("systemRest");
  if (entry.undoBy) return refuse("rolled");
  return isTooLate(entry, later, now) || later.some(({ kind }) => CONSEQUENCES.includes(kind))
    ? refuse("undoTooLate")
    : undefined;
}

/** The entry, if this user may undo it. */
export function undoable(ledger: Ledger, key: string, user: ActingUser, now: number): KeyedEntry | Refused {
  const recent = undoableEntries(ledger);
  const entry = recent.find((each) => each.key === key);
  return entry ? (undoRefusal(recent, entry, user, now) ?? entry) : refuse("tooOld", { count: UNDO_DEPTH });
}
