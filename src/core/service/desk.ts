import { refuse, type Refused } from "../model/phrase";
import { unlessDamaged } from "../model/stored";
import type { Ports } from "./ports";
import { actorReader, type CasterReading } from "./reader";

/** Nothing was done. `quiet` means that the user knows why already, as after declining a risk. */
export interface Declined extends Refused {
  quiet?: boolean;
}

export const CALLED_OFF: Declined = { ...refuse("calledOff"), quiet: true };

/** What the use cases share: the ports and the reader. */
export function createDesk<Actor extends object>(ports: Ports<Actor>) {
  const { read, ledgerOf } = actorReader(ports);

  /** The caster, if this user may act on it. */
  function open(actor: Actor, reading = read(actor)): CasterReading | Refused {
    if (!ports.user.owns(actor)) return refuse("notOwner");
    if (reading.status === "caster") return reading;
    return reading.status === "damaged" ? { refusal: reading.problem } : refuse("usesSlots");
  }

  const entryOf = (actor: Actor, key: string) =>
    unlessDamaged(() => ledgerOf(actor))?.entries.find((entry) => entry.key === key);

  return { ports, read, open, entryOf };
}

export type Desk<Actor extends object> = ReturnType<typeof createDesk<Actor>>;
