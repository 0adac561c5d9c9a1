import { createActs, type Acts } from "../play/acts";
import type { Desk } from "../play/desk";
import type { Effects } from "../play/ports";
import { roll } from "./dice";
import { update } from "./flags";
import { postCard, strikeOut } from "./posting";
import { confirmRisks } from "./prompts";
import { showStatuses } from "./status-writes";
import { ledgerChanges } from "./store";
import type { HostActs } from "./system-host";

const foundryEffects = (host: HostActs): Effects<Actor> => ({
  confirm: confirmRisks,
  roll,
  rollSave: host.rollSave,
  showStatuses: (actor, statuses) => showStatuses(actor, statuses, host.penaltyChanges),
  post: postCard,
  strikeOut,

  async write(actor, patch, toll, sign = 1) {
    const { actor: paid, items = [] } = toll ? host.tollUpdates(actor, toll, sign) : {};
    const accepted = await update(actor, { ...paid, ...ledgerChanges(actor, patch) });
    // Items follow only an entry that was accepted.
    if (accepted && items.length > 0) await actor.updateEmbeddedDocuments("Item", items);
  },
});

export const foundryActs = (desk: Desk<Actor>, host: HostActs): Acts<Actor> =>
  createActs({ ...desk, effects: foundryEffects(host) });
