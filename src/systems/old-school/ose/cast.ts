import type { Receipt } from "../../../core/service/chat-card";
import { cardOf, withCard } from "../../../foundry/chat";
import { postWithRoll } from "../cast";
import { textAt } from "../data";
import type { BoostedRoll, SpellRoll } from "../system";

export interface OseItem extends Item {
  spendSpell(): Promise<unknown>;
  rollFormula(): Promise<unknown>;
  show(): Promise<unknown>;
}

/** OSE has one roll for any purpose. A d100 is a table, a cure heals, and a roll that the duration repeats is that. */
export function rollOf(_actor: Actor, item: Item): SpellRoll | undefined {
  const roll = textAt(item, "system.roll");
  if (!roll) return undefined;
  const damage =
    !/d(100|%)/.test(roll) && !/\b(cure|heal)\b/i.test(item.name) && !textAt(item, "system.duration").includes(roll);
  return { formula: roll.replaceAll("@actor.system.details.level", "@level"), damage };
}

/** Posts OSE's own card, from a copy of the spell that has the boosted roll, and puts our part on it. */
export async function postSpell(actor: Actor, item: Item, receipt: Receipt, roll?: BoostedRoll): Promise<void> {
  // OSE takes no message data, and does not wait for its message, so ours joins it on the way out.
  const hook = Hooks.on("preCreateChatMessage", (message) => {
    if (!message.content.includes(`data-item-id="${item.id ?? ""}"`) || cardOf(message)) return;
    Hooks.off("preCreateChatMessage", hook);
    message.updateSource(withCard({ speaker: ChatMessage.getSpeaker({ actor }) }, receipt, !message.whisper.length));
  });
  const copy = item.clone({ "system.roll": roll?.formula ?? "" } as never, { keepId: true }) as unknown as OseItem;
  try {
    await (roll ? copy.rollFormula() : copy.show());
  } catch (error) {
    Hooks.off("preCreateChatMessage", hook);
    await postWithRoll(actor, item, receipt);
    throw error;
  }
}
