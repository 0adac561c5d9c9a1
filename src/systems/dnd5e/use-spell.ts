/** Casts through dnd5e's own `use`, as a click on the sheet does. */
import { CANCELLED, refuse, type Refused } from "../../core/model/phrase";
import type { Receipt } from "../../core/service/chat-card";
import { warnIfRefused } from "../../foundry/notify";
import { postCard, withCard } from "../../foundry/post-card";
import { runtime } from "../../foundry/runtime";
import type { CastRequest, SystemAdapter } from "../adapter";
import { boostsIn } from "./boosts";
import { castingActivity, castLevel, dailyCastOf, readSpell } from "./spells";
import { asActor5e } from "./system";
import type { SystemData, Usage } from "./types";

export async function cast(document: Actor, spellId: string, { choices, dialog = true }: CastRequest) {
  const actor = asActor5e(document);
  const item = actor.items.get(spellId);
  if (!item) return undefined;
  let result: Receipt | Refused | undefined;
  const usage: Usage = { unslotted: { choices, onResult: (given) => (result = given) } };

  const { level = castLevel(item) } = choices ?? {};
  if (level !== castLevel(item)) usage.spell = { slot: `spell${level}` };
  if (usage.spell && dailyCastOf(item)) return warnIfRefused(refuse("wrongLevel", { spell: item.name, level }));
  // dnd5e would take a level that has no slot for the spell's own, so the rules are left to refuse it.
  if (usage.spell && !(item.system.level > 0 && actor.system.spells[`spell${level}`])) {
    return warnIfRefused(await runtime.casters.cast(actor, readSpell(item), choices));
  }
  const used = await (castingActivity(item) ?? item).use(usage, { configure: dialog });
  return result ?? (used ? undefined : CANCELLED);
}

/** A long casting takes effect: only now do its card, its template, its concentration and its rolls come. */
export const release: SystemAdapter["release"] = async (actor, receipt, { spellId, systemData, messageMode }) => {
  const item = asActor5e(actor).items.get(spellId);
  const { held } = (systemData ?? {}) as SystemData;
  const activity = item && (item.system.activities?.get(held?.activity ?? "") ?? castingActivity(item));
  const { castKey: key = receipt.key, boosts: cast } = receipt.card;
  const usage: Usage = {
    ...held?.usage,
    consume: false,
    spell: cast?.level ? { slot: `spell${cast.level}` } : undefined,
    unslotted: { released: { key, boosts: boostsIn(cast) } },
  };
  const message = { data: withCard({}, receipt, false), ...(messageMode && { rollMode: messageMode }) };
  const used = await activity?.use(usage, { configure: false }, message);
  if (!used) await postCard(actor, receipt, {}, messageMode);
};
