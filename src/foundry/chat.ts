import { readCard, type Card, type Receipt } from "../play/card";
import { unlessDamaged } from "../rules/stored";
import { actorByUuid, isConcealed } from "./actors";
import { flagPath, storedFlag, update } from "./flags";
import { applyMode, gmMode, isPublicMode } from "./generation";
import { escaped, t } from "./words";

/** How far back an undo looks for its card. Only recent steps can be undone, and a long log must cost nothing. */
const MESSAGES_SEARCHED = 1000;

export interface MessageData extends Record<string, unknown> {
  content?: string;
  rolls?: unknown[];
}

/** Our part of a message, if it has one that can be read. */
export function cardOf(message: ChatMessage): Card | undefined {
  const raw = storedFlag(message, "card");
  return raw === undefined ? undefined : unlessDamaged(() => readCard(raw));
}

/** Adds our part to a message's data. Everyone is told of a private message that has rolls, so such a one gets none. */
export function withCard<Data extends MessageData>(data: Data, { card, rolls }: Receipt, isPublic: boolean): Data {
  const actor = actorByUuid(card.actor);
  const concealed = actor && isConcealed(actor);
  foundry.utils.setProperty(data, flagPath("card"), concealed ? { ...card, concealed } : card);
  if (isPublic && !concealed && rolls.length > 0) data.rolls = [...(data.rolls ?? []), ...rolls];
  return data;
}

const cardTitle = ({ kind, name }: Pick<Card, "kind" | "name">): string => name ?? t(`kind.${kind}`);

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
    const card = storedFlag(message, "card") as Partial<Card> | undefined;
    return card?.key === key && card.actor === actor.uuid;
  });

/** Marks the card itself, so that it stays struck through after the ledger has folded its entry away. */
export async function strikeOut(actor: Actor, key: string): Promise<void> {
  const message = messageOf(actor, key);
  if (!message?.canUserModify(game.user, "update")) return;
  // The entry is void whatever becomes of this write, and a recent card shows that without it.
  await update(message, { [flagPath("card.undone")]: true }).catch(() => undefined);
}
