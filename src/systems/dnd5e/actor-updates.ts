import type { Penalty } from "../../core/model/fatigue";
import type { ActorCost } from "../../core/model/ruleset";
import type { SaveRolled } from "../../core/service/ports";
import { rolledOf } from "../../foundry/dice";
import { t } from "../../foundry/i18n";
import type { EffectChange, Updates } from "../adapter";
import { featureOf, FONT_OF_MAGIC } from "./read";
import { asActor5e, config } from "./system";
import type { Actor5e, Data } from "./types";

/** What the rules do to a caster: saves, tolls and the penalties of fatigue. */

const ATTACK_KINDS = ["mwak", "rwak", "msak", "rsak"];

/** After dnd5e's usual changes, so that a speed which a spell grants is slowed too. */
const LAST = 60;

export async function rollSave(actor: Actor, target: number): Promise<SaveRolled> {
  const rolls = await asActor5e(actor).rollSavingThrow(
    { ability: "con", target },
    { configure: false },
    { create: false },
  );
  const roll = rolls?.[0];
  if (!roll) throw new Error(t("dnd5e.saveVetoed"));
  return { ...rolledOf(roll), target, success: roll.total >= target };
}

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

export function actorCostUpdates(document: Actor, toll: ActorCost, sign: 1 | -1): Updates {
  const actor = asActor5e(document);
  const { attributes, isNPC } = actor.system;
  const changes: Data = {};
  const items: Updates["items"] = [];
  const raise = (current: number, amount: number) => Math.max(0, current + sign * amount);

  const { value, effectiveMax } = attributes.hp;
  if (toll.hp) changes["system.attributes.hp.value"] = Math.min(effectiveMax, raise(value, -toll.hp));
  if (toll.exhaustion) changes["system.attributes.exhaustion"] = raise(attributes.exhaustion, toll.exhaustion);
  if (toll.ability) {
    // The stored score, since the prepared one includes items and spells.
    const path = `system.abilities.${toll.ability}.value`;
    changes[path] = raise(foundry.utils.getProperty(actor._source, path) as number, -1);
  }
  if (toll.hitDice && isNPC) changes["system.attributes.hd.spent"] = raise(attributes.hd.spent ?? 0, toll.hitDice);
  else if (toll.hitDice) items.push(...hitDiceUpdates(actor, sign * toll.hitDice));
  const font = featureOf(actor, FONT_OF_MAGIC);
  if (toll.sorceryPoints && font) {
    items.push({ _id: font.id, "system.uses.spent": raise(font.system.uses.spent, toll.sorceryPoints) });
  }
  return { actor: changes, items };
}

function movementChanges(actor: Actor5e, share: Penalty["movement"]): EffectChange[] {
  const { movement } = actor.system.attributes;
  const types = Object.keys(config().movementTypes);
  const change = (type: string, operation: EffectChange["operation"], value: number) => ({
    key: `system.attributes.movement.${type}`,
    operation,
    value,
    priority: LAST,
  });
  if (share !== "crawl") return share < 1 ? types.map((type) => change(type, "multiply", share)) : [];
  // Capping a speed that the actor lacks would grant it.
  const had = types.filter((type) => (movement.speeds ?? movement)[type]);
  return had.map((type) => change(type, "downgrade", movement.units === "m" ? 1.5 : 5));
}

export function penaltyChanges(actor: Actor, { attack, armour, movement }: Penalty): EffectChange[] {
  const lower = (key: string, by: number): EffectChange[] => (by ? [{ key, operation: "add", value: -by }] : []);
  return [
    ...ATTACK_KINDS.flatMap((kind) => lower(`system.bonuses.${kind}.attack`, attack)),
    ...lower("system.attributes.ac.bonus", armour),
    ...movementChanges(asActor5e(actor), movement),
  ];
}
