import { readCard, type ChatCardData, type Receipt } from "../core/service/chat-card";
import { tryRead } from "../core/model/stored";
import { actorByUuid, isConcealed } from "./actors";
import { flagPath, storedFlag } from "./flags";

export interface MessageData extends Record<string, unknown> {
  content?: string;
  rolls?: unknown[];
}

/** Our part of a message, if it has one that can be read. */
export function cardOf(message: ChatMessage): ChatCardData | undefined {
  const raw = storedFlag(message, "card");
  return raw === undefined ? undefined : tryRead(() => readCard(raw));
}

/** The message whose button started this. */
export function clickedMessage(event?: Event): ChatMessage | undefined {
  const message = (event?.target as Element | null | undefined)?.closest<HTMLElement>("[data-message-id]");
  return game.messages.get(message?.dataset.messageId ?? "");
}

/** The boosts of the cast whose card holds the button that was clicked. */
export function clickedBoosts(event?: Event): ChatCardData["boosts"] {
  const message = clickedMessage(event);
  return message && cardOf(message)?.boosts;
}

/** Adds our part to a message's data. Everyone is told of a private message that has rolls, so such a one gets none. */
export function withCard<Data extends MessageData>(data: Data, { card, rolls }: Receipt, isPublic: boolean): Data {
  const actor = actorByUuid(card.actor);
  const concealed = actor && isConcealed(actor);
  foundry.utils.setProperty(data, flagPath("card"), concealed ? { ...card, concealed } : card);
  if (isPublic && !concealed && rolls.length > 0) data.rolls = [...(data.rolls ?? []), ...rolls];
  return data;
}
