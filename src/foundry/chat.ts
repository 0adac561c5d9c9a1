import { tryRead } from "../core/model/stored";
import { readCard, type ChatCardData, type Receipt } from "../core/service/chat-card";
import { actorByUuid, isConcealed } from "./actors";
import { applyMode, gmMode, isPublicMode } from "./compat";
import { flagPath, storedFlag, update } from "./flags";
import { escaped, t } from "./i18n";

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

/** How far back an undo looks for its card. Only recent steps can be undone, and a long log must cost nothing. */
const MESSAGES_SEARCHED = 1000;

const cardTitle = ({ kind, name }: Pick<ChatCardData, "kind" | "name">): string => name ?? t(`kind.${kind}`);

/** Posts a message of our own. Of a GM's creature, players see only what it casts in the open. */
export async function postCard(
  actor: Actor,
  receipt: Receipt,
  extra: MessageData = {},
  chosen?: string,
): Promise<unknown> {
  const secret = !actor.hasPlayerOwner && (receipt.card.kind !== "cast" || isConcealed(actor));
  const mode = secret && isPublicMode(chosen) ? gmMode() : chosen;
  const isPublic = isPublicMode(mode);
  const title = escaped(cardTitle(receipt.card));
  const data: MessageData = {
    speaker: ChatMessage.getSpeaker({ actor }),
    ...extra,
    content: `<h4 class="unslotted-title">${title}</h4>${extra.content ?? ""}`,
    rolls: isPublic ? (extra.rolls ?? []) : [],
  };
  applyMode(withCard(data, receipt, isPublic), mode);
  // Foundry hides a blind message from its author only if it has rolls, and the content shows these.
  if (data.blind && actor.hasPlayerOwner) data.rolls = extra.rolls ?? [];
  return ChatMessage.create(data as ChatMessage.CreateData);
}

/** The recent message that holds an entry's card. */
export const messageOf = (actor: Actor, key: string): ChatMessage | undefined =>
  game.messages.contents.slice(-MESSAGES_SEARCHED).findLast((message) => {
    const card = storedFlag(message, "card") as Partial<ChatCardData> | undefined;
    return card?.key === key && card.actor === actor.uuid;
  });

/** Marks the card itself, so that it stays struck through after the ledger has folded its entry away. */
export async function markCardUndone(actor: Actor, key: string): Promise<void> {
  const message = messageOf(actor, key);
  if (!message?.canUserModify(game.user, "update")) return;
  // The entry is void whatever becomes of this write, and a recent card shows that without it.
  await update(message, { [flagPath("card.undone")]: true }).catch(() => undefined);
}
