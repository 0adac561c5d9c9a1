import type { ActorCost } from "../../core/model/ruleset";
import { runtime } from "../../foundry/runtime";
import { numberAt, valueAt } from "../../foundry/untyped";
import type { Updates } from "../adapter";
import { pathOf, readCreature } from "./read";
import type { ActorField, OldSchoolSystem } from "./system";

/** Takes hit points, a point of an ability or a slot (1), or gives them back (-1). */
export function actorCostUpdates(system: OldSchoolSystem, actor: Actor, cost: ActorCost, sign: 1 | -1): Updates {
  const updates = { ...(cost.slot ? system.slotUpdates?.(actor, cost.slot, sign) : {}) };
  const take = (field: ActorField, amount: number) => {
    const path = pathOf(system, actor, field);
    const stored = numberAt(actor._source, path) ?? numberAt(actor, path);
    updates[path] = (field === "hp" ? (stored ?? 0) : stored || 10) - amount * sign;
  };
  // The caster may have been healed since, and an undo must not pass the maximum.
  const { value = 0, max = Infinity } = readCreature(system, actor)?.hp ?? {};
  if (cost.hp) take("hp", sign < 0 ? Math.clamp(max - value, 0, cost.hp) : cost.hp);
  if (cost.ability) take(cost.ability as ActorField, 1);
  return { actor: updates };
}

/**
 * Keeps fatigue's penalties out of stored data. A form that shows prepared values, as OSE 2's Tweaks does, would save
 * them back and make them permanent.
 */
export function keepPenaltiesOut(system: OldSchoolSystem, actor: Actor, changes: object): void {
  for (const { key } of system.penaltyChanges(actor, { attack: 1, armour: 1, movement: 0.5 })) {
    const sent = numberAt(changes, key);
    if (sent === undefined || sent !== numberAt(actor.overrides, key)) continue;
    if (runtime.casters.read(actor).status === "slots") return;
    foundry.utils.setProperty(changes, key, valueAt(actor._source, key));
  }
}
