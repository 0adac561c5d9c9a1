import { actorByUuid } from "../../foundry/actors";
import { cardOf, messageOf } from "../../foundry/chat";
import { flagPath } from "../../foundry/flags";
import { drawCard } from "../../ui/card/card";
import type { Message5e } from "./types";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "dnd5e.renderChatMessage": (message: Message5e, element: HTMLElement) => void;
    }
  }
}

/** Takes the place of the entry's key on a copy of a card. */
const COPY = "copy";

/** Undo gives back all that Refund would. Refund would also void any entry, and so reroll a failed check. */
function removeRefund(message: Message5e, element: HTMLElement): void {
  if (!message.system.deltas?.actor?.some(({ keyPath }) => keyPath.startsWith(flagPath("")))) return;
  const button = element.querySelector('[data-action="refundResource"]');
  // dnd5e 6 lists its buttons in rows that start with an icon, so an emptied row goes too.
  const row = button?.closest(".icon-row");
  (button?.closest(".icon-row li") ?? button)?.remove();
  if (!row?.querySelector("button")) row?.remove();
}

/** dnd5e redraws a card after core's hook, which wipes what was drawn there. */
function onRenderMessage(message: Message5e, element: HTMLElement): void {
  if (cardOf(message)?.key === COPY) return;
  drawCard(message, element);
  removeRefund(message, element);
}

/** Midi-QOL rerolls damage on a copy of the card. The copy keeps the cast's boosts, but not its cost or its Undo. */
function markCopy(document: ChatMessage): void {
  const message = document as Message5e;
  const card = (message.type as string) === "usage" && !message.system.deltas && cardOf(message);
  const actor = card && actorByUuid(card.actor);
  if (actor && messageOf(actor, card.key)) message.updateSource({ [flagPath("card.key")]: COPY });
}

export function listenToCards(): void {
  Hooks.on("dnd5e.renderChatMessage", onRenderMessage);
  Hooks.on("preCreateChatMessage", markCopy);
}
