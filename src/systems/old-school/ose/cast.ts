import { isDamageRoll } from "../../../core/adnd/spells";
import type { Receipt } from "../../../core/service/chat-card";
import { modeFor } from "../../../foundry/card-visibility";
import { cardOf } from "../../../foundry/chat";
import { applyMode } from "../../../foundry/compat";
import { postCard, withCard, type MessageData } from "../../../foundry/post-card";
import { textAt } from "../../../foundry/untyped";
import type { SpellRoll } from "../system";

export interface OseItem extends Item {
  spendSpell(options?: { skipDialog?: boolean }): Promise<unknown>;
  rollFormula(): Promise<unknown>;
  show(): Promise<unknown>;
}

export function rollOf(_actor: Actor, item: Item): SpellRoll | undefined {
  const roll = textAt(item, "system.roll");
  if (!roll) return undefined;
  return {
    formula: roll.replace(/@casterLevel\b|@actor\.system\.details\.level/g, "@level"),
    isDamage: isDamageRoll(roll, item.name, textAt(item, "system.duration")),
  };
}

/** Posts OSE's own card, from a copy of the spell that has this cast's roll, and puts our part on it. */
export async function postSpell(actor: Actor, item: Item, receipt: Receipt, formula = ""): Promise<void> {
  // OSE takes no message data and does not return its message, so ours is added as the message is created.
  const hook = Hooks.on("preCreateChatMessage", (message) => {
    if (!message.content.includes(`data-item-id="${item.id ?? ""}"`) || cardOf(message)) return;
    Hooks.off("preCreateChatMessage", hook);
    const data: MessageData = { speaker: ChatMessage.getSpeaker({ actor }) };
    // OSE goes by the chat box, which may have been changed since a private long casting began.
    const mode = modeFor(receipt.visibility);
    if (mode) applyMode(data, mode);
    withCard(data, receipt, !mode && message.whisper.length === 0);
    message.updateSource(data as never);
  });
  const copy: Item = item.clone({ "system.roll": formula } as never, { keepId: true });
  try {
    await (copy as OseItem)[formula ? "rollFormula" : "show"]();
  } catch (error) {
    Hooks.off("preCreateChatMessage", hook);
    await postCard(actor, receipt);
    throw error;
  }
}
