import { runtime } from "../foundry/runtime";
import type { Spell } from "../rules/creature";
import { DamagedData, isRecord } from "../rules/stored";

/** A macro's mistake is an error. What the rules forbid is a refusal. */
export const misuse = (message: string): TypeError => new TypeError(`Unslotted: ${message}`);

/** An actor, or a token that has one. */
export type ActorLike = Actor | { actor: Actor | null };

/** An item, or its id or name. */
export type SpellLike = Item | string;

export function toActor(given: unknown): Actor {
  const actor = given instanceof Actor ? given : isRecord(given) && given.actor;
  if (actor instanceof Actor) return actor;
  throw misuse("expected an actor, or a token that has one.");
}

export function toSpell(actor: Actor, given: unknown): Spell {
  const { host } = runtime;
  const book = host.readBook(actor);
  const spell =
    typeof given === "string"
      ? (book.find(({ id }) => id === given) ??
        book.find(({ name }) => name.toLowerCase() === given.trim().toLowerCase()))
      : given instanceof Item && book.find(({ id }) => host.spellItem(actor, id) === given);
  if (spell) return spell;
  const name = given instanceof Item ? given.name : String(given);
  throw misuse(`${actor.name} has no spell "${name}" that would use a slot.`);
}

export function toOptions<T extends object>(given: T | undefined, what: string): Partial<T> {
  if (given === undefined) return {};
  if (!isRecord(given)) throw misuse(`${what} must be an object.`);
  return given;
}

export function oneOf<T extends string>(given: unknown, allowed: readonly T[], what: string): T {
  const found = allowed.find((each) => each === given);
  if (!found) throw misuse(`${what} must be one of: ${allowed.join(", ")}.`);
  return found;
}

export function requireGm(): void {
  if (!game.user.isGM) throw new Error("Unslotted: only a GM may do this.");
}

/** Runs a GM's change of settings, and names the field if a value is wrong. */
export async function configuring(change: () => Promise<void>): Promise<void> {
  requireGm();
  try {
    await change();
  } catch (error) {
    throw error instanceof DamagedData
      ? misuse(`the value at "${error.path}" is not valid. Nothing was changed.`)
      : error;
  }
}
