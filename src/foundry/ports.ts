import { RULESETS } from "../core/rulesets";
import type { UnsavedEntry } from "../core/service/build-entry";
import type { Ports } from "../core/service/ports";
import type { SystemAdapter, Updates } from "../systems/adapter";
import { isFighting } from "./actors";
import { markCardUndone, postCard } from "./chat";
import { roll } from "./dice";
import { update } from "./flags";
import { formulaRange } from "./formulas";
import { confirmRisks } from "./prompts";
import { runtime } from "./runtime";
import { showStatuses } from "./statuses";
import { ledgerChanges, store } from "./store";

/** A patch and its cost to the actor, taken (1) or given back (-1), as one write. */
export function entryUpdates(
  actor: Actor,
  { patch, actorCost }: Pick<UnsavedEntry, "patch" | "actorCost">,
  sign: 1 | -1 = 1,
): Updates {
  const paid = actorCost && runtime.system.actorCostUpdates(actor, actorCost, sign);
  return { ...paid, actor: { ...paid?.actor, ...ledgerChanges(actor, patch) } };
}

export const foundryPorts = (system: SystemAdapter): Ports<Actor> => ({
  rulesets: RULESETS,
  system,
  store,
  clock: { now: () => game.time.worldTime, isFighting },
  formulaRange,
  roll,
  confirm: confirmRisks,
  showStatuses: (actor, statuses) => showStatuses(actor, statuses, system.penaltyChanges),
  post: postCard,
  markCardUndone,
  async write(actor, patch, actorCost, sign) {
    const { actor: changes, items = [] } = entryUpdates(actor, { patch, actorCost }, sign);
    const accepted = await update(actor, changes);
    // Items follow only an entry that was accepted.
    if (accepted && items.length > 0) await actor.updateEmbeddedDocuments("Item", items);
  },
  user: {
    current: () => ({ id: game.user.id, gm: game.user.isGM }),
    owns: (actor) => actor.isOwner && !actor.pack,
  },
  events: {
    // Listeners get copies, so that none can change the cast behind the quote's back.
    beforeCast: (actor, spell, choices, { cost, left, chance, fatigue, effect }) =>
      Hooks.call("unslotted.preCast", actor, { ...spell }, foundry.utils.deepClone(choices), {
        cost,
        left,
        chance,
        fatigue,
        effect: effect && { ...effect },
      }),
    recorded(actor, { key, card, result }) {
      Hooks.callAll("unslotted.record", actor, { key, kind: card.kind });
      if (result) Hooks.callAll("unslotted.cast", actor, { ...result, key, spell: card.name ?? "" });
    },
    undone: (actor, key) => Hooks.callAll("unslotted.undo", actor, { key }),
  },
});
