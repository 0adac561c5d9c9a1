import type { ChatCardData, Receipt } from "../core/service/chat-card";
import { isConcealed } from "./actors";
import { withCard, type MessageData } from "./chat";
import { flagPath, storedFlag, update } from "./flags";
import { applyMode, gmMode, isPublicMode } from "./generation/chat-modes";
import { escaped, t } from "./i18n";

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
