import { withCard } from "../../foundry/chat";
import { MODULE, runtime } from "../../foundry/runtime";
import { pendingUpdates } from "../../foundry/store";
import type { Pending } from "../../play/draft";
import { MINUTE } from "../../rules/casting-time";
import { on } from "./system";
import type { Actor5e, Data, Message5e } from "./types";

interface RestConfig {
  type: string;
  /** In minutes. */
  duration: number;
  advanceTime?: boolean;
  unslottedMovesClock?: boolean;
}

/** Rests that are being written, by the actor's UUID, until dnd5e has posted their cards. */
const resting = new Map<string | undefined, Pending>();

/** A group hands its config to each member with `advanceTime` off, then moves the clock itself. */
function noteClock(_actor: Actor5e, config: RestConfig): void {
  if (config.advanceTime && game.user.isGM) config.unslottedMovesClock = true;
}

function joinRest(actor: Actor5e, result: { updateData: Data }, config: RestConfig): void {
  const pending = runtime.play.draftRest(actor, {
    kind: config.type === "long" ? "long" : "short",
    seconds: config.duration * MINUTE,
    movesClock: !!config.unslottedMovesClock || (config.advanceTime && game.user.isGM),
  });
  if (!pending) return;
  Object.assign(result.updateData, pendingUpdates(actor, pending).actor);
  resting.set(actor.uuid, pending);
}

/** Our part of the rest's card carries the offers that follow a short rest. */
function joinCard(message: Message5e): void {
  const actor = (message.type as string) === "rest" ? message.getAssociatedActor() : undefined;
  const pending = resting.get(actor?.uuid);
  if (actor && pending && runtime.play.entryOf(actor, pending.key)) message.updateSource(withCard({}, pending, false));
}

export function listenToRests(): void {
  on("dnd5e.shortRest", noteClock);
  on("dnd5e.longRest", noteClock);
  on("dnd5e.preRestCompleted", joinRest);
  on("preCreateChatMessage", joinCard);
  on("dnd5e.restCompleted", (actor: Actor5e) => resting.delete(actor.uuid));
}

/** A level-up writes back the copy of the actor that it took on opening, with any ledger entry undone since. */
export function protectFromLevelUp(): void {
  on("dnd5e.preAdvancementManagerComplete", (_manager: unknown, updates: { flags?: Data }) => {
    Reflect.deleteProperty(updates.flags ?? {}, MODULE);
  });
}
