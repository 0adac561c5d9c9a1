/** With an actor, only that one has changed. Without, any may have: the clock, the rules or the cast of actors. */
type Listener = (actor?: Actor) => void;

const listeners = new Set<Listener>();

/** Runs on every client. Returns what stops it. */
export function onChange(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announceChange(actor?: Actor): void {
  for (const listener of listeners) listener(actor);
}
