import { refuse, type Refused } from "../model/phrase";
import type { KeyedEntry } from "./entry";
import type { Ledger } from "./ledger";

/** Well inside the checkpoint margin, so that an undo is never folded over while it travels. */
const UNDO_DEPTH = 50;

export interface ActingUser {
  id: string;
  gm: boolean;
}

/** The entries that did something and can still be undone, or answered from their cards. Oldest first. */
export const undoableEntries = (ledger: Ledger): KeyedEntry[] =>
  ledger.entries.slice(-UNDO_DEPTH).filter(({ changes }) => changes);

/** Why this user may not undo one of `deeds`. Undo is no reroll, so a player cannot take back our dice. */
export function undoRefusal(deeds: KeyedEntry[], entry: KeyedEntry, user: ActingUser): Refused | undefined {
  if (entry.live <= 0) return refuse("alreadyUndone");
  if (user.gm) return undefined;
  if (entry !== deeds.findLast(({ by }) => by === user.id)) return refuse("notLatest");
  return entry.rolled ? refuse("rolled") : undefined;
}

/** The entry, if this user may undo it. */
export function undoable(ledger: Ledger, key: string, user: ActingUser): KeyedEntry | Refused {
  const deeds = undoableEntries(ledger);
  const entry = deeds.find((each) => each.key === key);
  return entry ? (undoRefusal(deeds, entry, user) ?? entry) : refuse("tooOld", { count: UNDO_DEPTH });
}
