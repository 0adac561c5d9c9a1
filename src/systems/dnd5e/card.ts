import { cardOf, messageOf } from "../../foundry/chat";
import { on } from "../../foundry/hooks";
import { warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { livePath } from "../../foundry/store";
import { drawCard } from "../../ui/card/card";
import { cardStatusOf } from "../../ui/card/status";
import { withoutShare } from "./merge-updates";
import type { Actor5e, Message5e } from "./types";

/** dnd5e's Refund button and our Undo are one act: the entry is voided, and whatever else the use spent comes back. */

/** The delta by which this card holds an entry. */
export function heldBy(message: Message5e, actor: Actor5e, key: string) {
  return message.system.deltas?.actor?.find(({ keyPath }) => keyPath === livePath(actor, key));
}

/** Left to itself, the button would void any entry, and so reroll a failed check. */
function guardRefund(message: Message5e, element: HTMLElement): void {
  const button = element.querySelector<HTMLElement>('[data-action="refundResource"]');
  const key = button && cardOf(message)?.key;
  const actor = key && message.getAssociatedActor();
  if (!actor || !heldBy(message, actor, key)) return;
  const standing = cardStatusOf(actor, key);
  if (standing === "past" || !standing?.canUndo) button.hidden = true;
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    void runtime.casters.undo(actor, key).then(warnIfRefused);
  });
}

export function listenToCards(): void {
  // dnd5e redraws a card after core's hook, which wipes what that hook drew.
  on("dnd5e.renderChatMessage", (message: Message5e, element: HTMLElement) => {
    drawCard(message, element);
    guardRefund(message, element);
  });
}

/** Without this, undoing Font of Magic would return the points and keep the sorcery points. */
async function refundTheRest(actor: Actor5e, { key }: { key: string }): Promise<void> {
  const message = messageOf(actor, key) as Message5e | undefined;
  const held = message && heldBy(message, actor, key);
  const rest = held
    ? withoutShare(message.system.deltas ?? {}, { actor: [held] })
    : runtime.casters.entryOf(actor, key)?.host;
  // Any activity will do, and a potion's own is gone.
  const activity = actor.items.contents.flatMap(({ system }) => system.activities?.contents ?? [])[0];
  if (rest) await activity?.refund(rest);
  if (held && message.isOwner) await message.update({ "system.deltas": null });
}

export const listenToUndo = () => on("unslotted.undo", refundTheRest);
