import { CANCELLED, type Refused } from "../../core/model/phrase";
import type { Receipt } from "../../core/service/chat-card";
import { warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import type { CastRequest } from "../adapter";
import { castingActivity, readSpell } from "./read";
import { asActor5e } from "./system";
import type { Usage } from "./types";

/** Casts through dnd5e's own `use`, as a click on the sheet does. */
export async function cast(document: Actor, spellId: string, { choices, dialog = true }: CastRequest) {
  const actor = asActor5e(document);
  const item = actor.items.get(spellId);
  if (!item) return undefined;
  let result: Receipt | Refused | undefined;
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
