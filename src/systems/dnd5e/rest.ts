import { MINUTE } from "../../core/model/casting-time";
import type { UnsavedEntry } from "../../core/service/build-entry";
import { withCard } from "../../foundry/chat";
import { flagPath, storedFlag } from "../../foundry/flags";
import { on } from "../../foundry/hooks";
import { runtime } from "../../foundry/runtime";
import { ledgerChanges } from "../../foundry/store";
import type { Actor5e, Data, Message5e } from "./types";

/** The stretch of the world clock that a rest covers. */
interface ClockSpan {
  start: number;
  seconds: number;
}

interface RestConfig {
  type: string;
  /** In minutes. */
  duration: number;
  advanceTime?: boolean;
  /** The message by which a group asked for this rest. */
  request?: Message5e;
  /** A group hands its config to each member with `advanceTime` off, then moves the clock itself. */
  unslottedSpan?: ClockSpan;
}

/** Rests that are being written, by the actor's UUID, until dnd5e has posted their cards. */
const resting = new Map<string | undefined, UnsavedEntry>();

/** The span of the rest that this client began last, for the request that a group may post next. */
let latestSpan: ClockSpan | undefined;

function onRestStarted(_actor: Actor5e, config: RestConfig): void {
  const moves = config.advanceTime && game.user.isGM;
  latestSpan = moves ? { start: game.time.worldTime, seconds: config.duration * MINUTE } : undefined;
  config.unslottedSpan ??= latestSpan;
}

function joinRest(actor: Actor5e, result: { updateData: Data }, config: RestConfig): void {
  const span =
    config.unslottedSpan ?? (config.request && (storedFlag(config.request, "span") as ClockSpan | undefined));
  const kind = config.type === "long" ? "long" : "short";
  const seconds = span?.seconds ?? config.duration * MINUTE;
  const pending = runtime.casters.buildRestEntry(actor, { kind, seconds, movesClock: !!span }, span?.start);
  if (!pending) return;
  Object.assign(result.updateData, ledgerChanges(actor, pending.patch));
  resting.set(actor.uuid, pending);
}

/** A rest's card gets our part, which carries a short rest's offers. A request gets the time that it will cover. */
function joinMessage(message: Message5e): void {
  const type: string = message.type;
  if (message.system.handler === "rest" && latestSpan) message.updateSource({ [flagPath("span")]: latestSpan });
  const actor = type === "rest" ? message.getAssociatedActor() : undefined;
  const pending = resting.get(actor?.uuid);
  if (actor && pending && runtime.casters.entryOf(actor, pending.key))
    message.updateSource(withCard({}, pending, false));
}

function onRestCompleted(actor: Actor5e): void {
  const pending = resting.get(actor.uuid);
  resting.delete(actor.uuid);
  if (pending) runtime.casters.announceIfSaved(actor, pending);
}

export function listenToRests(): void {
  on("dnd5e.shortRest", onRestStarted);
  on("dnd5e.longRest", onRestStarted);
  on("dnd5e.preRestCompleted", joinRest);
  on("preCreateChatMessage", joinMessage);
  on("dnd5e.restCompleted", onRestCompleted);
}
