import { runtime } from "../../foundry/runtime";
import type { CastRequest } from "../adapter";
import { warnIfRefused } from "../../foundry/i18n";
import type { Receipt } from "../../core/service/chat-card";
import { CANCELLED, type Declined } from "../../core/service/desk";
import { penaltyChanges, rollSave, actorCostUpdates } from "./actor-updates";
import { consumeOrPay, listenToConsumption } from "./consume";
import { addDefenceField, listenToDefence } from "./defence";
import { listenToUses } from "./dialog";
import { castingActivity, readSpell } from "./read";
import { listenToUndo } from "./refund";
import { relabelSlotTargets } from "./slot-labels";
import { asActor5e } from "./system";
import type { Usage } from "./types";

async function cast(document: Actor, spellId: string, { choices, dialog = true }: CastRequest) {
  const actor = asActor5e(document);
  const item = actor.items.get(spellId);
  if (!item) return undefined;
  let result: Receipt | Declined | undefined;
  const usage: Usage = { unslotted: { choices, onResult: (given) => (result = given) } };

  const { level = item.system.level } = choices ?? {};
  if (level !== item.system.level) usage.spell = { slot: `spell${level}` };
  // dnd5e would take a level that has no slot for the spell's own, so the rules are left to refuse it.
  if (usage.spell && !(item.system.level > 0 && actor.system.spells[`spell${level}`])) {
    return warnIfRefused(await runtime.casters.cast(actor, readSpell(item), choices));
  }
  const used = await (castingActivity(item) ?? item).use(usage, { configure: dialog });
  return result ?? (used ? undefined : CANCELLED);
}

/** Runs once, before a caster's first use of an activity, first defence or first write. */
export function startActs() {
  relabelSlotTargets();
  listenToUses();
  listenToConsumption();
  listenToDefence();
  listenToUndo();
  return { addDefenceField, cast, consumeOrPay, penaltyChanges, rollSave, actorCostUpdates };
}
