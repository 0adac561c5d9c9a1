/** Finds our cards in the chat log, and marks one as undone. */
import type { Phrase } from "../core/model/phrase";
import { tryRead } from "../core/model/stored";
import { readCard, type ChatCardData } from "../core/service/chat-card";
import { actorByUuid, holderOf } from "./actors";
import { flagPath, storedFlag, update } from "./flags";
import { inform, reportError } from "./notify";

/** Our part of a message, if it has one that can be read. */
export function cardOf(message: ChatMessage): ChatCardData | undefined {
  const raw = storedFlag(message, "card");
  return raw === undefined ? undefined : tryRead(() => readCard(raw));
}

function rawCards(message: ChatMessage): unknown[] {
  const raw = storedFlag(message, "cards");
  return Array.isArray(raw) ? raw : [];
}

/** The cards of a message for several casters, such as a party's rest. Empty for any other message. */
export const cardsOf = (message: ChatMessage): ChatCardData[] =>
  rawCards(message).flatMap((raw) => tryRead(() => readCard(raw)) ?? []);

/** The message whose button started this. */
export function clickedMessage(event?: Event): ChatMessage | undefined {
  const message = (event?.target as Element | null | undefined)?.closest<HTMLElement>("[data-message-id]");
  return game.messages.get(message?.dataset.messageId ?? "");
}

/** How far back an undo looks for its card. Only recent steps can be undone, and a long log must cost nothing. */
const MESSAGES_SEARCHED = 1000;

function isCardOf(raw: unknown, actor: Actor, key: string): boolean {
  const card = raw as Partial<ChatCardData> | undefined;
  if (card?.key !== key) return false;
  const caster = actorByUuid(card.actor ?? "");
  return !!caster && holderOf(caster) === holderOf(actor);
}

/** The recent message that holds an entry's card. */
export const messageOf = (actor: Actor, key: string): ChatMessage | undefined =>
  game.messages.contents
    .slice(-MESSAGES_SEARCHED)
    .findLast((message) =>
      [storedFlag(message, "card"), ...rawCards(message)].some((raw) => isCardOf(raw, actor, key)),
    );

/** Marks the card itself, so that it stays struck through after the ledger has folded its entry away. */
export async function markCardUndone(actor: Actor, key: string, kept: Phrase[]): Promise<void> {
  const message = messageOf(actor, key);
  if (!message?.canUserModify(game.user, "update")) {
    // Another user's card cannot say it.
    kept.forEach(inform);
    return;
  }
  const marks = { undone: true, ...(kept.length > 0 && { kept }) };
  const cards = rawCards(message).map((raw) => (isCardOf(raw, actor, key) ? { ...(raw as object), ...marks } : raw));
  // The entry is void whatever becomes of this write, and a recent card shows that without it.
  await update(message, cards.length > 0 ? { [flagPath("cards")]: cards } : { [flagPath("card")]: marks }).catch(
    reportError,
  );
}
