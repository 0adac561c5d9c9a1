import type { Patch } from "../core/ledger/entry";
import type { ActorCost } from "../core/model/ruleset";
import { RULESETS } from "../core/rulesets";
import type { UnsavedEntry } from "../core/service/build-entry";
import type { Receipt } from "../core/service/chat-card";
import type { Ports } from "../core/service/ports";
import type { SystemAdapter, Updates } from "../systems/adapter";
import { holderOf, isFighting, isTurnOf } from "./actors";
import { modeFor, visibilityOf } from "./card-visibility";
import { markCardUndone } from "./chat";
import { roll } from "./dice";
import { update } from "./flags";
import { formulaRange } from "./formulas";
import { reportError } from "./notify";
import { gatherCard, isGathered } from "./party-card";
import { placesOf } from "./places";
import { postCard } from "./post-card";
import { confirmRisks } from "./prompts";
import { drawFromTable, tableName } from "./roll-tables";
import { runtime } from "./runtime";
import { showStatuses } from "./statuses";
import { ledgerChanges, store } from "./store";
import { spareUnlinkedTokens } from "./tokens";

/** A patch and its cost to the actor, taken (1) or given back (-1), as one write. */
export function entryUpdates(
  actor: Actor,
  { patch, actorCost }: Pick<UnsavedEntry, "patch" | "actorCost">,
  sign: 1 | -1 = 1,
): Updates {
  const paid = actorCost && runtime.system.actorCostUpdates(actor, actorCost, sign);
  return { ...paid, actor: { ...paid?.actor, ...ledgerChanges(actor, patch) } };
}

/** Writes an entry with its cost. A cost on a wild shape or on items needs more writes, made once the entry lands. */
async function write(actor: Actor, patch: Patch, cost?: ActorCost, sign: 1 | -1 = 1): Promise<void> {
  const holder = holderOf(actor);
  const { actor: paid = {}, items = [] } = cost ? runtime.system.actorCostUpdates(actor, cost, sign) : {};
  if (!(await update(holder, { ...(holder === actor && paid), ...ledgerChanges(holder, patch) }))) return;
  if (holder !== actor && Object.keys(paid).length > 0) await update(actor, paid);
  if (items.length > 0) await actor.updateEmbeddedDocuments("Item", items);
}

/** The release of a long casting is the system's to show, since that is when the spell takes effect. */
async function post(actor: Actor, receipt: Receipt): Promise<unknown> {
  const { system, casters } = runtime;
  const { spellId, card, visibility } = receipt;
  if (isGathered(receipt)) return undefined;
  if (spellId === undefined || !system.release || !system.spellItem(actor, spellId)) return postCard(actor, receipt);
  const systemData = casters.entryOf(actor, card.castKey ?? "")?.systemData;
  // Not awaited: the system may come back to the service, whose lock is held.
  system.release(actor, receipt, { spellId, systemData, messageMode: modeFor(visibility) }).catch(reportError);
  return undefined;
}

export const foundryPorts = (system: SystemAdapter): Ports<Actor> => ({
  rulesets: RULESETS,
  system,
  store,
  clock: { now: () => game.time.worldTime, isFighting, isTurnOf },
  formulaRange,
  roll,
  places: placesOf,
  tableName,
  draw: drawFromTable,
  confirm: confirmRisks,
  write,
  showStatuses,
  visibilityOf,
  post,
  markCardUndone,
  reportError,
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
    recorded(actor, receipt) {
      const { key, card, result, actorCost } = receipt;
      gatherCard(actor, receipt);
      if (actorCost) spareUnlinkedTokens(actor, actorCost).catch(reportError);
      Hooks.callAll("unslotted.record", actor, { key, kind: card.kind });
      if (result) Hooks.callAll("unslotted.cast", actor, { ...result, key, spell: card.name ?? "", held: !!card.held });
    },
    undone: (actor, key) => Hooks.callAll("unslotted.undo", actor, { key }),
  },
});
