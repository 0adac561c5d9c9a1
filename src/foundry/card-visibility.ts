/** Who sees a card, and so its entry. */
import { compact } from "../core/model/phrase";
import type { Visibility } from "../core/model/shared-state";
import type { ChatCardData } from "../core/service/chat-card";
import { actorByUuid, isConcealed } from "./actors";
import { cardOf, cardsOf } from "./chat";
import { messageMode } from "./compat";
import { reportError } from "./notify";
import { runtime } from "./runtime";

export const usersWho = (test: (user: User) => boolean): string[] => game.users.filter(test).map(({ id }) => id);

const PRIVATE_MODES = ["gm", "blind", "self"] as const;

/** The chat mode for a card that is not public. */
export const modeFor = (visibility: Visibility | undefined): string | undefined =>
  visibility && visibility !== "owners" ? messageMode(visibility) : undefined;

/** Who will see a card. Of a GM's creature, players see only what it casts in the open. */
export function visibilityOf(actor: Actor, kind: string, mode?: string): Visibility | undefined {
  const chosen = PRIVATE_MODES.find((each) => messageMode(each) === messageMode(mode));
  if (chosen || actor.hasPlayerOwner) return chosen;
  if (kind !== "cast" && kind !== "release") return "gm";
  return isConcealed(actor) ? "owners" : undefined;
}

function visibilityOfMessage({ blind, whisper }: ChatMessage, card: ChatCardData): Visibility | undefined {
  if (blind) return "blind";
  if (whisper.length === 0) return card.concealed ? "owners" : undefined;
  return usersWho((user) => user.isGM).every((id) => whisper.includes(id)) ? "gm" : "self";
}

/** An entry is as private as its card, also where another module sets the card's mode or a GM changes it later. */
function followVisibility(message: ChatMessage, wasChanged: boolean): void {
  for (const card of compact([cardOf(message), ...cardsOf(message)])) {
    const actor = actorByUuid(card.actor);
    const visibility = visibilityOfMessage(message, card);
    if (!actor || !(wasChanged || (visibility && !runtime.casters.entryOf(actor, card.key)?.visibility))) continue;
    runtime.casters.setVisibility(actor, card.key, visibility).catch(reportError);
  }
}

export function watchCardVisibility(): void {
  Hooks.on("createChatMessage", (message, _options, userId) => {
    if (userId === game.user.id) followVisibility(message, false);
  });
  Hooks.on("updateChatMessage", (message, changed, _options, userId) => {
    if (userId === game.user.id) followVisibility(message, "whisper" in changed || "blind" in changed);
  });
}
