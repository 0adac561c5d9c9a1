import { DND5E } from "../config.js";
import { BasicRoll } from "../dice.js";

export class ConsumptionError extends Error {}

/** One thing that an activity spends or, with a negative value, restores. */
export class ConsumptionTarget {
  #stored;

  constructor({ type, target = "", value = "1", scaling = {} }, activity) {
    Object.assign(this, { type, value, scaling });
    this.#stored = target;
    Object.defineProperty(this, "activity", { value: activity });
  }

  /** An item can be named by identifier or by where it came from. Preparation turns either into its id. */
  get target() {
    if (this.type !== "itemUses" || !this.#stored) return this.#stored;
    const names = ({ id, type, identifier, flags, _stats }) => [
      id,
      identifier,
      `${type}:${identifier}`,
      flags.dnd5e?.sourceId,
      _stats?.compendiumSource,
    ];
    return this.actor?.items.find((item) => names(item).includes(this.#stored))?.id ?? this.#stored;
  }

  get item() {
    return this.activity.item;
  }

  get actor() {
    return this.activity.actor;
  }

  async consume(config, updates) {
    await DND5E.activityConsumptionTypes[this.type].consume.call(this, config, updates);
  }

  getConsumptionLabels(config, options) {
    return DND5E.activityConsumptionTypes[this.type].consumptionLabels.call(this, config, options);
  }

  hasZeroCost(config) {
    const roll = this.resolveCost({ config, evaluate: false });
    return roll.isDeterministic && roll.evaluateSync().total === 0;
  }

  resolveCost({ config = {}, evaluate = true, rolls } = {}) {
    const roll = this.#scaledRoll(this.value, this.scaling.mode === "amount" && config.scaling);
    if (!roll.isDeterministic) rolls?.push(roll);
    return evaluate ? roll.evaluate() : roll;
  }

  resolveLevel({ config = {} } = {}) {
    return this.#scaledRoll(this.target, this.scaling.mode === "level" && config.scaling).evaluateSync().total;
  }

  _resolveHintCost(config) {
    const roll = this.resolveCost({ config, evaluate: false });
    const simplifiedCost = roll.isDeterministic ? roll.evaluateSync().total : 0;
    const signedCost = roll.isDeterministic ? String(simplifiedCost) : roll.formula.replace(/^0 \+ /, "");
    const increaseKey = signedCost.startsWith("-") ? "Increase" : "Decrease";
    return { cost: signedCost.replace(/^-\s*/, ""), simplifiedCost, increaseKey };
  }

  /** Without a formula of its own, scaling raises every number in the formula, roll data included. */
  #scaledRoll(formula, steps) {
    const data = this.activity.getRollData();
    let scaled = Roll.replaceFormulaData(String(formula || 0), data, { missing: "0" });
    if (steps && this.scaling.formula) scaled += ` + ${steps} * (${this.scaling.formula})`;
    else if (steps) scaled = scaled.replaceAll(/(?<![d\d])[1-9]\d*/g, (number) => Number(number) + steps);
    return new BasicRoll(`0 + ${scaled}`, data);
  }
}

/**
 * A consumption type. `find` gives what the target draws on: its name, how much is left,
 * and how to record spending some of it.
 */
function consumptionType(label, find) {
  return {
    label,
    async consume(config, updates) {
      const { name, available, spend } = find(this, config);
      const cost = (await this.resolveCost({ config, rolls: updates.rolls })).total;
      if (!spend) throw new ConsumptionError(`${name} cannot be found.`);
      if (cost > available) throw new ConsumptionError(`${name}: ${cost} needed, ${available} available.`);
      spend(cost, updates);
    },
    consumptionLabels(config) {
      const { name, available = 0 } = find(this, config);
      const { cost, simplifiedCost, increaseKey } = this._resolveHintCost(config);
      const verb = increaseKey === "Increase" ? "Recover" : "Consume";
      return {
        label: `${verb} ${label}?`,
        hint: `${cost} of ${Handlebars.escapeExpression(name)} (${available} available)`,
        warn: simplifiedCost > available,
      };
    },
  };
}

export function updateItem(updates, _id, changes) {
  const existing = updates.item.find((update) => update._id === _id);
  if (existing) Object.assign(existing, changes);
  else updates.item.push({ _id, ...changes });
}

function spendItemUses({ id, system: { uses, quantity } }, cost, updates) {
  const spent = uses.spent + cost;
  if (!uses.autoDestroy || spent !== uses.max) updateItem(updates, id, { "system.uses.spent": spent });
  else if (quantity > 1) updateItem(updates, id, { "system.uses.spent": 0, "system.quantity": quantity - 1 });
  else updates.delete.push(id);
}

function actorNumber(actor, name, path) {
  const available = foundry.utils.getProperty(actor, path);
  if (available === undefined) return { name };
  return { name, available, spend: (cost, updates) => (updates.actor[path] = available - cost) };
}

export const CONSUMPTION_TYPES = {
  activityUses: consumptionType("Activity Use", ({ activity: { name, uses } }) => ({
    name,
    available: uses.value,
    spend: (cost, updates) => (updates.activity["uses.spent"] = uses.spent + cost),
  })),
  itemUses: consumptionType("Item Use", (target) => {
    const item = target.target ? target.actor.items.get(target.target) : target.item;
    if (!item) return { name: "The item" };
    return { name: item.name, available: item.system.uses.value, spend: (...args) => spendItemUses(item, ...args) };
  }),
  attribute: consumptionType("Attribute", ({ actor, target }) => actorNumber(actor, target, `system.${target}`)),
  spellSlots: consumptionType("Spell Slot", (target, config) => {
    const level = Math.min(9, Math.max(1, target.resolveLevel({ config })));
    const name = `${DND5E.spellLevels[level]} slots`;
    if (!target.actor.system.spells[`spell${level}`].max) return { name };
    return actorNumber(target.actor, name, `system.spells.spell${level}.value`);
  }),
};
