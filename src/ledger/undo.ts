import { refuse, type Refused } from "../rules/note";
import type { KeyedEntry } from "./entry";
import type { Ledger } from "./ledger";

/** Well inside the checkpoint margin, so that an undo is never folded over while it travels. */
export const UNDO_DEPTH = 50;

export interface User {
  id: string;
  gm: boolean;
}

/** The entries that may still be undone or answered from their cards, oldest first. */
export const recentEntries = (ledger: Ledger): KeyedEntry[] => ledger.entries.slice(-UNDO_DEPTH);

/** The entry, if this user may undo it. Undo is no reroll, so a player cannot take back our dice. */
export function undoable(ledger: Ledger, key: string, user: User): KeyedEntry | Refused {
  const deeds = recentEntries(ledger).filter(({ changes }) => changes);
  const entry = deeds.find((each) => each.key === key);
  if (!entry) return refuse("tooOld", { count: UNDO_DEPTH });
  if (entry.live <= 0) return refuse("alreadyUndone");
  if (user.gm) return entry;
  if (entry !== deeds.findLast(({ by }) => by === user.id)) return refuse("notLatest");
  return entry.rolled ? refuse("rolled") : entry;
}
