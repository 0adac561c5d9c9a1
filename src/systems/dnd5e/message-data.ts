/** Our part of the card that dnd5e posts for a use. */
import type { Receipt } from "../../core/service/chat-card";
import { applyMode, messageMode } from "../../foundry/compat";
import { postCard, showDice, withCard } from "../../foundry/post-card";
import { MODULE } from "../../foundry/runtime";
import type { Actor5e, Data, Message5e, MessageConfig, UseChoices } from "./types";

const nextPayment = (card?: Message5e): number => (card?.flags.unslotted?.payments ?? 0) + 1;

/** Two clicks on one card's Consume button make the same key, and so one charge. */
export const paymentKey = (card: Message5e): string => `${String(card.id).slice(0, 8)}${nextPayment(card)}`;

/** Who will see a message that is posted in this mode. */
function audienceOf(mode?: string): Data {
  const audience = {};
  applyMode(audience, mode);
  return audience;
}

/** `rolls` are the dice in dnd5e's own consumption targets. `card` is given when its Consume button pays. */
export async function addToCard(
  actor: Actor5e,
  receipt: Receipt,
  message: MessageConfig,
  chosen: UseChoices,
  rolls: Roll[],
  card?: Message5e,
): Promise<void> {
  // Foundry 14 does not know a macro's "gmroll", and would fall back to the mode of the chat box.
  if (message.rollMode) message.rollMode = messageMode(message.rollMode);
  const data = (message.data ??= {});
  data.rolls = [...(card?.rolls ?? data.rolls ?? []), ...rolls];
  withCard(data, card ? { ...receipt, card: { ...receipt.card, undone: false } } : receipt, false);
  foundry.utils.mergeObject(data, { flags: { [MODULE]: { order: chosen, payments: nextPayment(card) } } });
  message.hasConsumption = true;

  // A caller may want no card from dnd5e, but our dice must still be seen.
  if (message.create === false && receipt.rolls.length > 0) await postCard(actor, receipt, {}, message.rollMode);
  else showDice(receipt, card ?? audienceOf(message.rollMode));
}
