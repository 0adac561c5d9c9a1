import { mapKeys } from "es-toolkit";
import * as v from "valibot";
import { ruleChoice, type Choices, type ChoiceValue } from "../core/model/choices";
import type { Spell } from "../core/model/creature";
import { MOST_HOURS } from "../core/model/limits";
import { PACES } from "../core/model/shared-state";
import { isRecord, notArray } from "../core/model/stored";
import { runtime } from "../foundry/runtime";

/** A macro's mistake is an error. What the rules forbid is a refusal. */
export const misuse = (message: string): TypeError => new TypeError(`Unslotted: ${message}`);

/** An actor, or a token that has one. */
export type ActorLike = Actor | { actor: Actor | null };

/** An item, or its id or name. */
export type SpellLike = Item | string;

export function toActor(given: unknown): Actor {
  const actor = given instanceof Actor ? given : isRecord(given) && given.actor;
  if (actor instanceof Actor) return actor as Actor;
  throw misuse("expected an actor, or a token that has one.");
}

export function toSpell(actor: Actor, given: unknown, book = runtime.system.readBook(actor)): Spell {
  const spell =
    typeof given === "string"
      ? (book.find(({ id }) => id === given) ??
        book.find(({ name }) => name.toLowerCase() === given.trim().toLowerCase()))
      : given instanceof Item && book.find(({ id }) => runtime.system.spellItem(actor, id) === given);
  if (spell) return spell;
  const name = given instanceof Item ? given.name : String(given);
  throw misuse(`${actor.name} has no spell "${name}" that would use a slot.`);
}

export function checked<T>(shape: v.GenericSchema<unknown, T>, given: unknown, what: string): T {
  const parsed = v.safeParse(shape, given);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const path = v.getDotPath(issue);
  throw misuse(`${path ? `${what}.${path}` : what} is not valid. ${issue.message}.`);
}

/** A cast's choices, with custom rules under `chosen`, each by its name with a count or `true`. */
export type ApiChoices = Record<string, ChoiceValue | Record<string, number | boolean> | undefined>;

const CHOICES = v.optional(
  notArray(
    v.looseObject({
      level: v.optional(v.number()),
      free: v.optional(v.boolean()),
      ritual: v.optional(v.boolean()),
      chosen: v.optional(notArray(v.record(v.string(), v.union([v.number(), v.boolean()]))), {}),
    }),
  ),
  {},
);

/** Whether the values make sense is for the rules to say. */
export function toChoices(given: unknown): Partial<Choices> {
  const { chosen, ...choices } = checked(CHOICES, given, "choices");
  return { ...(choices as Partial<Choices>), ...mapKeys(chosen, (_count, name) => ruleChoice(name)) };
}

const fields = <Fields extends v.ObjectEntries>(entries: Fields) =>
  v.optional(notArray(v.partial(v.strictObject(entries))), {});

/** The shapes of the commands' arguments. Whether their values make sense is for the rules to say. */
export const SHAPES = {
  name: v.string(),
  yesOrNo: v.boolean(),
  rest: v.picklist(["short", "long"]),
  castOptions: fields({ dialog: v.boolean() }),
  input: fields({
    amount: v.number(),
    target: v.string(),
    targets: v.array(v.string()),
    sorceryPoints: v.number(),
    levels: v.array(v.number()),
    rolls: notArray(v.record(v.string(), v.number())),
  }),
  span: v.strictObject({
    hours: v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_HOURS)),
    activity: v.optional(v.picklist(PACES)),
    actors: v.optional(v.array(v.unknown()), []),
  }),
  changes: v.optional(v.custom<Record<string, unknown>>(isRecord, "Expected an object"), {}),
};

export function requireGm(): void {
  if (!game.user.isGM) throw new Error("Unslotted: only a GM may do this.");
}
