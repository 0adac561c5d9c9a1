/** Adds our entry to dnd5e's own rests, of any type and however they are started. */
import { MINUTE } from "../../core/model/casting-time";
import type { RestKind } from "../../core/model/shared-state";
import type { UnsavedEntry } from "../../core/service/build-entry";
import { withCard } from "../../foundry/post-card";
import { runtime } from "../../foundry/runtime";
import { ledgerChanges } from "../../foundry/store";
import { ledgerHolder } from "./advancement-and-polymorph";
import { startCoveredByClock, watchRestRequests } from "./rest-requests";
import { asActor5e, config as dnd5eConfig } from "./system";
import type { Actor5e, Data, Message5e, RestConfig } from "./types";

/** A year. Anything longer is taken for a slip. */
const LONGEST_REST_MINUTES = 365 * 24 * 60;

/** Rests that are being written, by the actor's UUID, until dnd5e has posted their cards. */
const resting = new Map<string | undefined, UnsavedEntry>();

function secondsIn(minutes: unknown): number | undefined {
  const number = Number(minutes);
  return number > 0 && number <= LONGEST_REST_MINUTES ? number * MINUTE : undefined;
}

/** Macros pass all sorts of things as a duration. One that is no length of time gives the rest its usual length. */
const lengthOf = ({ duration, type }: RestConfig): number | undefined =>
  secondsIn(duration) ??
  secondsIn(dnd5eConfig().restTypes[type]?.duration?.[game.settings.get("dnd5e", "restVariant")]);

/** Any rest that refills ordinary slots is a long one, whatever it is called. */
const kindOf = ({ type }: RestConfig, updateData: Data): RestKind =>
  type === "long" || "system.spells.spell1.value" in foundry.utils.flattenObject(updateData) ? "long" : "short";

const advancesTime = ({ advanceTime, duration }: RestConfig): boolean =>
  !!advanceTime && game.user.isGM && secondsIn(duration) !== undefined;

/**
 * A group rests its members with a copy of its config that has `advanceTime` off, and then moves the clock itself.
 * dnd5e 6 decides whether it will only after this hook, so the copy gets a function that asks the original.
 */
function onRestStarted(_actor: Actor5e, config: RestConfig): void {
  config.unslottedMovesClock ??= () => advancesTime(config);
}

function joinRest(actor: Actor5e, { updateData }: { updateData: Data }, config: RestConfig): void {
  const seconds = lengthOf(config);
  const startedAt = config.request && seconds ? startCoveredByClock(config.request, seconds) : undefined;
  const movesClock = startedAt !== undefined || advancesTime(config) || config.unslottedMovesClock?.();
  const entry = runtime.casters.buildRestEntry(
    actor,
    { kind: kindOf(config, updateData), seconds, movesClock },
    startedAt,
  );
  if (!entry) return;
  resting.set(actor.uuid, entry);
  if (ledgerHolder(actor) === actor) Object.assign(updateData, ledgerChanges(actor, entry.patch));
  else void runtime.casters.save(actor, entry);
}

/** Our part of a rest's card says what came back, and carries a short rest's offers. */
function joinCard(document: ChatMessage): void {
  const message = document as Message5e;
  const actor = (message.type as string) === "rest" ? message.getAssociatedActor() : undefined;
  const entry = resting.get(actor?.uuid);
  if (actor && entry && runtime.casters.entryOf(actor, entry.key)) message.updateSource(withCard({}, entry, false));
}

function onRestCompleted(actor: Actor5e): void {
  const entry = resting.get(actor.uuid);
  resting.delete(actor.uuid);
  if (entry) runtime.casters.announceIfSaved(actor, entry);
}

export function listenToRests(): void {
  // Other modules add their types of rest until `ready`.
  Hooks.once("ready", () => {
    for (const type of Object.keys(dnd5eConfig().restTypes))
      Hooks.on(`dnd5e.${type}Rest` as "dnd5e.longRest", onRestStarted);
  });
  Hooks.on("dnd5e.preRestCompleted", joinRest);
  Hooks.on("preCreateChatMessage", joinCard);
  Hooks.on("dnd5e.restCompleted", onRestCompleted);
  watchRestRequests();
}

export const rest = (actor: Actor, kind: RestKind, { card }: { card: boolean }): Promise<unknown> =>
  asActor5e(actor)[`${kind}Rest`]({ dialog: false, chat: card });
