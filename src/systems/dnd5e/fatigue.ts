/** What fatigue does to attacks, Armour Class and speed. */
import { penaltyOf, type Penalty } from "../../core/model/fatigue";
import { fatigueOf } from "../../core/model/shared-state";
import { changesOf } from "../../foundry/compat";
import { runtime } from "../../foundry/runtime";
import type { EffectChange } from "../adapter";
import { asActor5e, config } from "./system";
import type { Actor5e } from "./types";

const ATTACK_KINDS = ["mwak", "rwak", "msak", "rsak"];
const AC = "system.attributes.ac";
const MOVEMENT = "system.attributes.movement";

/** After dnd5e's usual changes, so that a speed or an Armour Class which a spell sets is lowered too. */
const LAST = 60;

const lower = (key: string, by: number): EffectChange[] =>
  by ? [{ key, operation: "add", value: -by, priority: LAST }] : [];

function attackChanges(actor: Actor5e, penalty: number): EffectChange[] {
  const keyOf = (kind: string) =>
    "rolls" in actor.system ? `system.rolls.attack.${kind}.bonus` : `system.bonuses.${kind}.attack`;
  return ATTACK_KINDS.flatMap((kind) => lower(keyOf(kind), penalty));
}

/** A fixed Armour Class takes no bonus, so the fixed number itself is lowered. */
function armourKey(actor: Actor5e): string {
  const changes = actor.appliedEffects.flatMap(changesOf).filter(({ operation }) => operation !== "add");
  const setsFlat = changes.some(({ key, value }) => key === `${AC}.calc` && value === "flat");
  if (setsFlat || actor.system.attributes.ac.calc === "flat") return `${AC}.flat`;
  // 6 calls it an override. The prepared value will not do, since our own change is part of it.
  const override = `${AC}.override`;
  const isOverridden = Number.isFinite(foundry.utils.getProperty(actor._source, override));
  return isOverridden || changes.some(({ key }) => key === override) ? override : `${AC}.bonus`;
}

function movementChanges(actor: Actor5e, share: Penalty["movement"]): EffectChange[] {
  const { movement } = actor.system.attributes;
  const types = Object.entries(config().movementTypes).flatMap(([type, { hidden }]) => (hidden ? [] : type));
  const change = (type: string, operation: EffectChange["operation"], value: number) => ({
    key: movement.speeds ? `${MOVEMENT}.speeds.${type}` : `${MOVEMENT}.${type}`,
    operation,
    value,
    priority: LAST,
  });
  if (share !== "crawl") return share < 1 ? types.map((type) => change(type, "multiply", share)) : [];
  // Capping a speed that the actor lacks would grant it.
  const had = types.filter((type) => (movement.speeds ?? movement)[type]);
  return had.map((type) => change(type, "downgrade", movement.units === "m" ? 1.5 : 5));
}

export function penaltyChanges(document: Actor, { attack, armour, movement }: Penalty): EffectChange[] {
  const actor = asActor5e(document);
  return [...attackChanges(actor, attack), ...lower(armourKey(actor), armour), ...movementChanges(actor, movement)];
}

/** A flat attack ignores the actor's bonuses, so no effect can reach it. */
export function penaliseFlatAttacks(): void {
  Hooks.on("dnd5e.postBuildAttackRollConfig", ({ subject }, roll, index) => {
    const snapshot = index === 0 && subject?.attack?.flat && subject.actor && runtime.casters.casterOf(subject.actor);
    const category = snapshot ? fatigueOf(snapshot.ctx.body) : 0;
    const penalty = snapshot && category > 0 && penaltyOf(snapshot.ctx.options, category).attack;
    if (penalty) roll.parts = [...(roll.parts ?? []), String(-penalty)];
  });
}
