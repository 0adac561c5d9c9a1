import { on } from "../../foundry/hooks";
import { messageOf } from "../../foundry/posting";
import { runtime } from "../../foundry/runtime";
import { heldBy } from "./card";
import { withoutShare } from "./merge-updates";
import type { Actor5e, Message5e } from "./types";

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
