import { refuse, type Refused } from "../model/phrase";
import { tryRead } from "../model/stored";
import type { Ports } from "./ports";
import { actorReader, type CasterSnapshot } from "./reader";

/** Nothing was done. `quiet` means that the user knows why already, as after declining a risk. */
export interface Declined extends Refused {
  silent?: boolean;
}

export const CANCELLED: Declined = { ...refuse("calledOff"), silent: true };

/** What the use cases share: the ports and the reader. */
export function createDesk<Actor extends object>(ports: Ports<Actor>) {
  const { read, ledgerOf } = actorReader(ports);

  /** The caster, if this user may act on it. */
  function open(actor: Actor, snapshot = read(actor)): CasterSnapshot | Refused {
    if (!ports.user.owns(actor)) return refuse("notOwner");
    if (snapshot.status === "caster") return snapshot;
    return snapshot.status === "damaged" ? { refusal: snapshot.problem } : refuse("usesSlots");
  }

  const entryOf = (actor: Actor, key: string) =>
    tryRead(() => ledgerOf(actor))?.entries.find((entry) => entry.key === key);

  return { ports, read, open, entryOf };
}

export type Desk<Actor extends object> = ReturnType<typeof createDesk<Actor>>;
