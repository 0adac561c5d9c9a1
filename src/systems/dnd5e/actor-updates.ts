/** What an entry takes from an actor outside the ledger: hit points, Hit Dice, exhaustion and so on. */
import type { ActorCost } from "../../core/model/ruleset";
import type { Updates } from "../adapter";
import { sorceryPointsItem } from "./sorcery-points";
import { asActor5e, USES_SPENT } from "./system";
import type { Actor5e, Data } from "./types";

/** The smallest dice go first, and are the first to come back. */
function hitDiceUpdates(actor: Actor5e, count: number) {
  const faces = (denomination: string) => Number(denomination.slice(1));
  const classes = Object.values(actor.classes).filter((cls) => !!cls);
  classes.sort((a, b) => faces(a.system.hd.denomination) - faces(b.system.hd.denomination));
  return classes.flatMap(({ id, system: { hd } }) => {
    const spent = Math.clamp(count, -hd.spent, hd.value);
    count -= spent;
    return spent ? [{ _id: id, "system.hd.spent": hd.spent + spent }] : [];
  });
}

export function actorCostUpdates(document: Actor, cost: ActorCost, sign: 1 | -1): Updates {
  const actor = asActor5e(document);
  const { attributes, isNPC } = actor.system;
  const changes: Data = {};
  const items: Updates["items"] = [];
  const raise = (current: number, amount: number) => Math.max(0, current + sign * amount);

  const { value, effectiveMax } = attributes.hp;
  if (cost.hp) changes["system.attributes.hp.value"] = Math.min(effectiveMax, raise(value, -cost.hp));
  if (cost.exhaustion) changes["system.attributes.exhaustion"] = raise(attributes.exhaustion, cost.exhaustion);
  if (cost.ability) {
    // The stored score, since the prepared one includes items and spells.
    const path = `system.abilities.${cost.ability}.value`;
    changes[path] = raise(foundry.utils.getProperty(actor._source, path) as number, -1);
  }
  if (cost.hitDice && isNPC) changes["system.attributes.hd.spent"] = raise(attributes.hd.spent ?? 0, cost.hitDice);
  else if (cost.hitDice) items.push(...hitDiceUpdates(actor, sign * cost.hitDice));
  const points = cost.sorceryPoints && sorceryPointsItem(actor);
  if (points)
    items.push({ _id: points.id, [USES_SPENT]: raise(points.system.uses?.spent ?? 0, cost.sorceryPoints ?? 0) });
  return { actor: changes, items };
}
