/** What "Check this world" and a game system's adapter agree on. An adapter's part loads with the window. */
import type { Choices } from "../../core/model/choices";

export const FULL_POOL = 20;
export const SPELL_COST = 2;

/** The name of the temporary actor and of all that belongs to it. It is no sentence, so it is not translated. */
export const TEST_NAME = "Unslotted check";

/** A temporary caster, under DMG Points with a pool of `FULL_POOL`. */
export interface TestCaster {
  actor: Actor;
  /** A spell of level 1, which costs `SPELL_COST`. */
  spell: Item;
}

export interface SelfTestFixture extends TestCaster {
  system: SystemSelfTest;
  /** What is left in the pool. */
  points: (actor?: Actor) => number | undefined;
  /** Casts the spell with no dialog, and gives the key of its entry and its card. */
  cast: (choices?: Partial<Choices>, actor?: Actor) => Promise<{ key: string; message: ChatMessage }>;
  /** The actor of an unlinked token of the caster, on a temporary scene. */
  tokenActor: () => Promise<Actor>;
}

export const SKIPPED = "skipped";

/** Tries one assumption, from a full pool. It throws if the assumption fails, and returns `SKIPPED` if it does not apply. */
type Probe = (fixture: SelfTestFixture) => unknown;

/** Probes by name. Each has a sentence in the language file, under `check.probe`. */
export type Probes = Record<string, Probe>;

export interface SystemSelfTest {
  /** The data of an actor that casts, with one spell of level 1, named `TEST_NAME`, among its items. */
  caster(): Record<string, unknown>;
  /** Casts as a click on the system's own sheet does, with no dialog. Missing where there is no such click. */
  click?(caster: TestCaster): Promise<unknown>;
  /** The slots that are left, in any form that changes when one is spent. */
  slots?(caster: TestCaster): unknown;
  /** The system's own long rest, where the adapter only listens for it. */
  rest?(actor: Actor): Promise<unknown>;
  /** The derived numbers, such as Armour Class, that heavy fatigue must each change. */
  penalised(actor: Actor): unknown[];
  probes?: Probes;
}
