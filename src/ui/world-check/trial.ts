/** What a host adds to "Check this world". It is loaded with the window, never at start-up. */

/** A temporary caster of level 5 or more, with the module's own test rules. */
export interface Subject {
  actor: Actor;
  /** A prepared spell of level 1. */
  spell: Item;
}

export interface Bench extends Subject {
  /** What is left in the pool. */
  points(actor?: Actor): number | undefined;
  /** The temporary caster's chat messages, oldest first. */
  messages(): ChatMessage[];
  /** The actor of an unlinked token of the caster, on a temporary scene. */
  tokenActor(): Promise<Actor>;
}

/** One assumption. It starts with a full pool, and throws if the assumption does not hold. */
export type Probe = (bench: Bench) => Promise<void> | void;

/** Probes by name. Each has a sentence in the language file, under `check.probe`. */
export type Probes = Record<string, Probe>;

export interface HostTrial {
  /** The data of the actor, with one spell among its items. Nothing if the system is not yet set up to read one. */
  caster(): Record<string, unknown> | undefined;
  /** Casts as a click on the system's own sheet does, with no dialog. Missing where there is no such click. */
  click?(subject: Subject): Promise<unknown>;
  /** The slots that are left, in any form that changes when one is spent. */
  slots?(subject: Subject): unknown;
  /** The system's long rest, moving no clock. Missing where the module's own is used. */
  rest?(actor: Actor): Promise<unknown>;
  probes: Probes;
}

declare module "../../foundry/system-host" {
  interface SystemHost {
    trial?(): Promise<HostTrial>;
  }
}
