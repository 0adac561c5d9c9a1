// The steps of a use that only compute: its defaults, its scaling and what it will write.
import { DND5E } from "../config.js";
import { isV6 } from "../utils.js";
import { ConsumptionError, updateItem } from "./consumption.js";

export function usageDefaults(activity, given) {
  const config = foundry.utils.deepClone(given);
  const { actor, item, consumption } = activity;
  const linked = activity.getLinkedActivity(config.cause?.activity);
  const linkedCost = linked?.consumption.targets.length > 0 && (!activity.isSpell || consumption.spellSlot);

  if (config.create !== false) (config.create ??= {}).measuredTemplate ??= false;
  if (config.consume !== false) {
    const slot = !linked && activity.requiresSpellSlot && consumption.spellSlot;
    config.consume ??= {};
    config.consume.resources ??= [...consumption.targets.keys()];
    config.consume.spellSlot ??= slot;
    config.hasConsumption = consumption.targets.length > 0 || linkedCost || slot;
  }

  if (!(linked ? linked.consumption.scaling.allowed : activity.canScale)) config.scaling = false;
  if (activity.requiresSpellSlot) {
    const { level, method } = item.system;
    const slot = linked?.spell?.level
      ? `spell${linked.spell.level}`
      : DND5E.spellcasting[method]?.getSpellSlotKey?.(level);
    (config.spell ??= {}).slot ??= slot ?? `spell${level}`;
    config.scaling ??= Math.max(0, (actor.system.spells[config.spell.slot]?.level ?? 0) - level);
  }
  config.scaling ??= 0;

  if (activity.requiresConcentration && !game.settings.get("dnd5e", "disableConcentration")) {
    const [held] = actor.concentration.effects;
    (config.concentration ??= {}).begin ??= true;
    if (held) config.concentration.end ??= held.id;
  }
  if (linked) config.cause = { activity: linked.relativeUUID, resources: linkedCost, ...config.cause };
  return config;
}

/** The chosen slot overwrites the scaling, even to below zero, and scaling replaces the item's activities. */
export function applyScaling(activity, usage, message, item) {
  const level = activity.isSpell && activity.actor.system.spells[usage.spell?.slot]?.level;
  if (level) {
    usage.scaling = level - item.system.level;
    if (!isV6()) foundry.utils.setProperty(message, "data.system.spellLevel", level);
  }
  if (!usage.scaling) return;
  foundry.utils.setProperty(message, "data.system.scaling", usage.scaling);
  item.updateSource({ "flags.dnd5e.scaling": usage.scaling });
  item.prepareFinalAttributes();
}

export function mergeActivityUpdates(activity, updates) {
  for (const [path, value] of Object.entries(updates.activity)) {
    updateItem(updates, activity.item.id, { [`system.activities.${activity.id}.${path}`]: value });
  }
}

async function consumeTargets(activity, chosen, config, updates, errors) {
  const { targets } = activity.consumption;
  for (const index of chosen === true ? targets.keys() : chosen || []) {
    if (isV6() && targets[index].hasZeroCost?.(config)) continue;
    await targets[index].consume(config, updates).catch((error) => {
      if (!(error instanceof ConsumptionError)) throw error;
      errors.push(error);
    });
  }
}

function consumeSlot({ actor, item }, config, updates, errors) {
  const { level, method } = item.system;
  const key = config.spell?.slot ?? DND5E.spellcasting[method]?.getSpellSlotKey?.(level + (config.scaling ?? 0));
  const slot = actor.system.spells[key];
  if (slot?.value) foundry.utils.mergeObject(updates.actor, { [`system.spells.${key}.value`]: slot.value - 1 });
  else if (slot) errors.push(new ConsumptionError(`You have no ${slot.label} slots with which to cast ${item.name}.`));
}

export async function planUpdates(activity, config) {
  const updates = { activity: {}, actor: {}, create: [], delete: [], item: [], rolls: [] };
  const errors = [];
  if (config.consume === false) return { updates, errors };
  const all = config.consume === true;

  await consumeTargets(activity, all || config.consume.resources, config, updates, errors);
  const linked = config.cause && activity.getLinkedActivity(config.cause.activity);
  if (linked) {
    const linkedUpdates = { ...updates, activity: {} };
    await consumeTargets(linked, all || config.cause.resources, config, linkedUpdates, errors);
    mergeActivityUpdates(linked, linkedUpdates);
  }
  const slotDue = activity.requiresSpellSlot && activity.consumption.spellSlot;
  if (!config.cause && slotDue && (all || config.consume.spellSlot)) consumeSlot(activity, config, updates, errors);

  if (config.concentration?.begin && !config.concentration.end && activity.actor.concentration.effects.size) {
    errors.push(new ConsumptionError("You are not able to begin concentrating on another effect."));
  }
  return { updates, errors };
}
