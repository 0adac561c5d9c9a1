import type { Visibility } from "../model/shared-state";
import { shortName } from "../model/spell";
import type { Ledger } from "./ledger";

export interface ActingUser {
  id: string;
  gm: boolean;
}

/** A user, looking at one actor. */
export interface Viewer extends ActingUser {
  owner: boolean;
}

/** Whether this user saw the card of an entry, or of the entry that started a timer. What a card hides, everything hides. */
export function canSee({ visibility, by }: { visibility?: Visibility; by?: string }, viewer: Viewer): boolean {
  switch (visibility) {
    case undefined:
      return true;
    case "owners":
      return viewer.owner;
    case "gm":
      return viewer.gm || by === viewer.id;
    case "blind":
      return viewer.gm;
    case "self":
      return by ? by === viewer.id : viewer.gm;
  }
}

/** Whether this user may be shown what is kept for a spell, such as that it is closed. It would give away a private cast. */
export function canSeeSpell({ entries }: Ledger, spell: string, viewer: Viewer): boolean {
  const name = shortName(spell);
  return viewer.owner || entries.every((entry) => entry.name !== name || canSee(entry, viewer));
}
