import { undoableEntries, undoRefusal } from "../../core/ledger/undo";
import { buttonsFor } from "../../core/service/steps";
import { runtime } from "../../foundry/runtime";
import { offerButton } from "../buttons";

/** What the ledger adds to a card while its entry is recent: whether it stands, and what can still be done. */
export interface CardStatus {
  undone: boolean;
  canUndo: boolean;
  offers: ReturnType<typeof offerButton>[];
}

type Lookup = (key: string) => CardStatus | "past" | undefined;

function lookupFor(actor: Actor): Lookup {
  const snapshot = runtime.casters.read(actor);
  if (snapshot.status !== "caster") return () => undefined;
  const deeds = undoableEntries(snapshot.ledger);
  const user = { id: game.user.id, gm: game.user.isGM };
  const { isOwner } = actor;
  return (key) => {
    const entry = deeds.find((deed) => deed.key === key);
    if (!entry) return "past";
    const offers = isOwner && entry === deeds.at(-1) && entry.live > 0 ? buttonsFor(snapshot) : [];
    return {
      undone: entry.live <= 0,
      canUndo: isOwner && !undoRefusal(deeds, entry, user),
      offers: offers.filter(({ onCard }) => onCard).map(offerButton),
    };
  };
}

const justRead = new Map<Actor, Lookup>();

/** An actor's cards are redrawn together, and share one reading. Gives nothing while the actor is no caster. */
export function cardStatusOf(actor: Actor, key: string): ReturnType<Lookup> {
  let lookup = justRead.get(actor);
  if (!lookup) {
    justRead.set(actor, (lookup = lookupFor(actor)));
    queueMicrotask(() => justRead.delete(actor));
  }
  return lookup(key);
}
