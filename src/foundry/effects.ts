import { createActs, type Acts } from "../core/service/acts";
import type { Desk } from "../core/service/desk";
import type { UnsavedEntry } from "../core/service/build-entry";
import type { Effects } from "../core/service/ports";
import { roll } from "./dice";
import { update } from "./flags";
import { postCard, markCardUndone } from "./posting";
import { confirmRisks } from "./prompts";
import { showStatuses } from "./status-writes";
import { ledgerChanges } from "./store";
import type { HostActs, Updates } from "../systems/adapter";

/** A patch and its toll, taken (1) or given back (-1), as one write. */
export function entryUpdates(
  tollUpdates: HostActs["actorCostUpdates"],
  actor: Actor,
  { patch, toll }: Pick<UnsavedEntry, "patch" | "toll">,
  sign: 1 | -1 = 1,
): Updates {
  const paid = toll && tollUpdates(actor, toll, sign);
  return { ...paid, actor: { ...paid?.actor, ...ledgerChanges(actor, patch) } };
}

const foundryEffects = (host: HostActs): Effects<Actor> => ({
  confirm: confirmRisks,
  roll,
  rollSave: host.rollSave,
  showStatuses: (actor, statuses) => showStatuses(actor, statuses, host.penaltyChanges),
  post: postCard,
  markCardUndone,

  async write(actor, patch, toll, sign) {
    const { actor: changes, items = [] } = entryUpdates(host.actorCostUpdates, actor, { patch, toll }, sign);
    const accepted = await update(actor, changes);
    // Items follow only an entry that was accepted.
    if (accepted && items.length > 0) await actor.updateEmbeddedDocuments("Item", items);
  },
});

export const foundryActs = (desk: Desk<Actor>, host: HostActs): Acts<Actor> =>
  createActs({ ...desk, effects: foundryEffects(host) });
