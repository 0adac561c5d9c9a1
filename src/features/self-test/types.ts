import type { Choices } from "../../core/model/choices";

/** What a host adds to "Check this world". It is loaded with the window, never at start-up. */

/** A temporary caster, under DMG Points with a pool of `FULL_POOL`. */
export interface TestCaster {
  actor: Actor;
  /** A spell of level 1. */
  spell: Item;
}

export const FULL_POOL = 20;
export const SPELL_COST = 2;

/** Of the temporary actor and all that belongs to it. It is no sentence, so it is not translated. */
export const TEST_NAME = "Unslotted check";

export interface SelfTestFixture extends TestCaster {
  trial: SystemSelfTest;
  /** What is left in the pool. */
  points(actor?: Actor): number | undefined;
  /** Casts the spell with no dialog, and gives the key of its entry and its card. */
  cast(choices?: Partial<Choices>, actor?: Actor): Promise<{ key: string; message: ChatMessage }>;
  /** The actor of an unlinked token of the caster, on a temporary scene. */
  tokenActor(): Promise<Actor>;
}

/** One assumption. It starts with a full pool, throws if the assumption does not hold, and says if it does not apply. */
export type Probe = (bench: SelfTestFixture) => Promise<Skipped | undefined> | Promise<void> | Skipped | undefined;

export const SKIPPED = "skipped";
type Skipped = typeof SKIPPED;

/** Probes by name. Each has a sentence in the language file, under `check.probe`. */
export type Probes = Record<string, Probe>;

export interface SystemSelfTest {
  /** The data of an actor that casts, with one spell of level 1, named `TRIAL_NAME`, among its items. */
  caster(): Record<string, unknown>;
  /** Casts as a click on the system's own sheet does, with no dialog. Missing where there is no such click. */
  click?(subject: TestCaster): Promise<unknown>;
  /** The slots that are left, in any form that changes when one is spent. */
  slots?(subject: TestCaster): unknown;
  /** The system's own long rest, where the host listens to it without being able to start it. */
  rest?(actor: Actor): Promise<unknown>;
  /** The derived numbers, such as Armour Class, that heavy fatigue must each change. */
  penalised(actor: Actor): unknown[];
  probes?: Probes;
}
