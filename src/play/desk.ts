import { refuse, type Refused } from "../rules/note";
import { unlessDamaged } from "../rules/stored";
import type { Pending } from "./draft";
import { createLock } from "./lock";
import type { Ports } from "./ports";
import { actorReader, type CasterReading } from "./reading";

/** Writes a pending entry in place of the store. Resolving to `false` calls the whole thing off. */
export type Commit = (pending: Pending) => Promise<unknown>;

/** Nothing was done. `quiet` means that the user knows why already, as after declining a risk. */
export interface Declined extends Refused {
  quiet?: boolean;
}

export const CALLED_OFF: Declined = { ...refuse("calledOff"), quiet: true };

/** An error on the way to the ledger, such as a vetoed save or a refused write. Nothing has been stored. */
export const failure = (error?: unknown): Declined =>
  refuse("notWritten", { reason: error instanceof Error ? error.message : "" });

/** What the use cases share: the ports, the reader and the lock. */
export function createDesk<Actor extends object>(ports: Ports<Actor>) {
  const { read, ledgerOf } = actorReader(ports);
  const lock = createLock();

  /** The caster, if this user may act on it. */
  function open(actor: Actor, reading = read(actor)): CasterReading | Refused {
    if (!ports.user.owns(actor)) return refuse("notOwner");
    if (reading.status === "caster") return reading;
    return reading.status === "damaged" ? { refusal: reading.problem } : refuse("usesSlots");
  }

  const entryOf = (actor: Actor, key: string) =>
    unlessDamaged(() => ledgerOf(actor))?.entries.find((entry) => entry.key === key);

  /** A write can be vetoed in silence or refused with an error. Only the ledger tells whether it counts. */
  async function record(actor: Actor, pending: Pending, commit?: Commit): Promise<Declined | undefined> {
    const write = commit ?? (({ patch, toll }) => ports.store.write(actor, patch, toll));
    let thrown: unknown;
    try {
      if ((await write(pending)) === false && !entryOf(actor, pending.key)) return CALLED_OFF;
    } catch (error) {
      thrown = error;
    }
    if (!entryOf(actor, pending.key)) return failure(thrown);
    ports.events.recorded(actor, pending);
    return undefined;
  }

  const locked = <T>(actor: Actor, task: () => Promise<T>) => lock(ports.store.idOf(actor), task);

  return { ports, read, open, entryOf, record, locked };
}

export type Desk<Actor extends object> = ReturnType<typeof createDesk<Actor>>;
