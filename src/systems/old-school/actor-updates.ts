import { refuse } from "../../core/model/phrase";
import { rolledOf } from "../../foundry/dice";
import { warnIfRefused } from "../../foundry/notify";
import type { SystemAdapter } from "../adapter";
import { interceptCast, managedSpell } from "./cast";
import { numberAt } from "./data";
import { pathOf, readCreature, saveNeeded, spellItem } from "./read";
import type { FactName, OldSchoolSystem } from "./system";

/** The part of an adapter that rolls and writes. */
export const actorUpdates = (
  system: OldSchoolSystem,
): Pick<SystemAdapter, "cast" | "rollSave" | "actorCostUpdates" | "penaltyChanges"> => ({
  penaltyChanges: system.penaltyChanges,

  // These systems' own saves are this roll and no more, but not all can be made without a dialog and a message.
  async rollSave(actor) {
    const rolled = rolledOf(await new Roll("1d20").evaluate({ allowInteractive: false }));
    const target = saveNeeded(system, actor);
    return { ...rolled, target, success: rolled.total >= target };
  },

  actorCostUpdates(actor, { hp, ability }, sign) {
    const updates: Record<string, unknown> = {};
    const take = (fact: FactName, amount: number) => {
      const path = pathOf(system, actor, fact);
      const stored = numberAt(actor._source, path) ?? numberAt(actor, path);
      updates[path] = (fact === "hp" ? (stored ?? 0) : stored || 10) - amount * sign;
    };
    // Healing may have come between a toll and its undo.
    const { value = 0, max = Infinity } = readCreature(system, actor)?.hp ?? {};
    if (hp) take("hp", sign < 0 ? Math.clamp(max - value, 0, hp) : hp);
    if (ability) take(ability as FactName, 1);
    return { actor: updates };
  },

  async cast(actor, spellId, request) {
    const item = spellItem(system, actor, spellId);
    const spell = item && managedSpell(system, actor, item);
    if (spell) return interceptCast(system, actor, item, spell, request);
    const fromSlot = item && actor.isOwner && system.castFromSlot?.(actor, item);
    if (fromSlot) return fromSlot.then(() => undefined);
    const declined = refuse(item ? "castFromSheet" : "spellGone");
    warnIfRefused(declined);
    return declined;
  },
});
