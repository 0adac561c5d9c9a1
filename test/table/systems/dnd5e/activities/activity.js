import { ActivityUsageDialog } from "../apps/usage-dialog.js";
import { applyMode, BasicRoll } from "../dice.js";
import { prepareUses } from "../documents/item.js";
import { capitalize, isV6 } from "../utils.js";
import { cardData, scaled } from "./card.js";
import { ConsumptionTarget } from "./consumption.js";
import { actorDeltas, reversal } from "./deltas.js";
import { applyScaling, mergeActivityUpdates, planUpdates, usageDefaults } from "./usage.js";

class ActivityData {
  constructor(data, item) {
    Object.assign(this, data, { id: data._id, name: data.name || capitalize(data.type) });
    Object.defineProperty(this, "item", { value: item });
    this.consumption.targets = data.consumption.targets.map((target) => new ConsumptionTarget(target, this));
    if (item.system.activation && !this.activation.override) Object.assign(this.activation, item.system.activation);
  }

  get actor() {
    return this.item.actor;
  }

  get uuid() {
    return `${this.item.uuid}.Activity.${this.id}`;
  }

  get relativeUUID() {
    return `.Item.${this.item.id}.Activity.${this.id}`;
  }

  get isSpell() {
    return this.item.type === "spell";
  }

  get canScale() {
    return Boolean(this.consumption.scaling.allowed || this.item.system.canScale);
  }

  get canUse() {
    const { flags, system } = this.item;
    if (flags.dnd5e?.riders?.activity?.includes(this.id)) return false;
    return !(system.attunement === "required" && this.visibility?.requireMagic && !system.attuned);
  }

  get requiresSpellSlot() {
    return this.isSpell && this.canScale;
  }

  get requiresConcentration() {
    if (this.duration.override) return this.duration.concentration;
    return this.item.system.properties.has("concentration");
  }

  get ability() {
    const { ability, classIdentifier } = this.item.system;
    const { classes, system } = this.actor;
    return ability || classes[classIdentifier]?.spellcasting.ability || system.attributes.spellcasting;
  }

  /** What a message records of its source: in `flags.dnd5e` in 5.3, and in `system` in 6. */
  get messageSources() {
    const describe = ({ type, id, uuid }) => ({ type, id, uuid });
    const targets = [...(game.user.targets ?? [])].map(({ name, actor }) => ({
      name,
      ac: actor.system.attributes.ac.value,
    }));
    return { activity: describe(this), item: describe(this.item), targets };
  }

  prepareFinalData(rollData) {
    prepareUses(this.uses, rollData);
  }

  getRollData() {
    return { ...this.item.getRollData(), mod: this.actor.system.abilities[this.ability]?.mod ?? 0 };
  }

  getLinkedActivity(relativeUUID) {
    const [, , itemId, , id] = (relativeUUID ?? this.item.flags.dnd5e?.cachedFor ?? "").split(".");
    return this.actor.items.get(itemId)?.system.activities.get(id) ?? null;
  }
}

async function applyUpdates(activity, updates) {
  const { actor } = activity;
  mergeActivityUpdates(activity, updates);
  const deltas = actorDeltas(actor, updates);
  // Whether the update landed is not checked.
  if (isV6()) {
    await actor.performBulkUpdate(updates);
    return deltas;
  }
  if (!foundry.utils.isEmpty(updates.actor)) await actor.update(updates.actor);
  if (updates.create.length) await actor.createEmbeddedDocuments("Item", updates.create, { keepId: true });
  if (updates.delete.length) await actor.deleteEmbeddedDocuments("Item", updates.delete);
  if (updates.item.length) await actor.updateEmbeddedDocuments("Item", updates.item);
  return deltas;
}

/** Each activity type gets its own copy of these methods, so wrapping one type's `consume` leaves the others alone. */
export const newActivityClass = () =>
  class Activity extends ActivityData {
    static metadata = { usage: { dialog: ActivityUsageDialog } };

    get metadata() {
      return this.constructor.metadata;
    }

    async use(given = {}, givenDialog = {}, givenMessage = {}) {
      if (!this.item.isOwner) return void ui.notifications.error("You do not own this item.");
      if (!this.canUse) return void ui.notifications.error("This activity cannot be used now.");
      const { mergeObject, setProperty } = foundry.utils;
      const item = this.item.clone({}, { keepId: true });
      let activity = item.system.activities.get(this.id);
      const usage = activity._prepareUsageConfig(given);
      const dialog = mergeObject({ configure: true, applicationClass: this.metadata.usage.dialog }, givenDialog);
      const { targets } = this.messageSources;
      const data = isV6() ? { system: { targets } } : { flags: { dnd5e: this.messageSources }, system: {} };
      const message = mergeObject({ create: true, data, hasConsumption: usage.hasConsumption }, givenMessage);
      if (Hooks.call("dnd5e.preUseActivity", activity, usage, dialog, message) === false) return;

      if (dialog.configure && activity._requiresConfigurationDialog(usage)) {
        try {
          await dialog.applicationClass.create(activity, usage, dialog.options);
        } catch {
          return;
        }
      }
      await activity._prepareUsageScaling(usage, message, item);
      activity = item.system.activities.get(this.id);

      const updates = await activity.consume(usage, message);
      if (updates === false) return;
      const results = { effects: [], templates: [], updates };
      if (usage.concentration?.begin) {
        results.effects.push(await item.actor.beginConcentrating(activity));
        setProperty(message.data, "system.concentration", results.effects[0]?.id);
        if (usage.concentration.end) await item.actor.endConcentration(usage.concentration.end);
      }
      message.data.rolls = [...(message.data.rolls ?? []), ...updates.rolls];
      results.message = await activity._createUsageMessage(message);

      if (Hooks.call("dnd5e.postUseActivity", activity, usage, results) === false) return results;
      // 6 rolls from a new copy of the live item, which has none of the changes made to this use's copy.
      const roller = isV6() ? scaled(this, results.message.system.scaling) : activity;
      if (usage.subsequentActions !== false) roller._triggerSubsequentActions(usage, results);
      return results;
    }

    async consume(usage, message) {
      if (Hooks.call("dnd5e.preActivityConsumption", this, usage, message) === false) return false;
      const updates = await this._prepareUsageUpdates(usage);
      if (!updates) return false;
      if (Hooks.call("dnd5e.activityConsumption", this, usage, message, updates) === false) return false;
      const deltas = await applyUpdates(this, updates);
      if (!foundry.utils.isEmpty(deltas)) foundry.utils.setProperty(message, "data.system.deltas", deltas);
      if (usage.cause?.activity) foundry.utils.setProperty(message, "data.system.cause", usage.cause.activity);
      return Hooks.call("dnd5e.postActivityConsumption", this, usage, message, updates) === false ? false : updates;
    }

    async refund(deltas) {
      await applyUpdates(this, reversal(this.actor, deltas));
    }

    _prepareUsageConfig(config) {
      return usageDefaults(this, config);
    }

    async _prepareUsageScaling(usage, message, item) {
      applyScaling(this, usage, message, item);
    }

    async _prepareUsageUpdates(config, { returnErrors = false } = {}) {
      const { updates, errors } = await planUpdates(this, config);
      if (!errors.length) return updates;
      if (returnErrors) return errors;
      for (const { message } of errors) ui.notifications.error(message);
      return false;
    }

    _requiresConfigurationDialog({ concentration, consume, cause, hasConsumption, scaling }) {
      const consumes =
        Object.values(consume ?? {}).some((on) => on === true || on?.length) || cause?.resources === true;
      return concentration?.begin === true || (consumes && hasConsumption) || scaling !== false;
    }

    _usageChatButtons({ hasConsumption }) {
      if (!hasConsumption) return [];
      return [
        { action: "consumeResource", label: "Consume Resource", icon: "fa-cubes-stacked" },
        { action: "refundResource", label: "Refund Resource", icon: "fa-clock-rotate-left" },
      ];
    }

    async _createUsageMessage(message) {
      const speaker = ChatMessage.getSpeaker({ actor: this.actor });
      const data = { ...(await cardData(this, message)), speaker, type: "usage" };
      const config = foundry.utils.mergeObject({ data, rollMode: BasicRoll.getMessageMode() }, message);
      Hooks.callAll("dnd5e.preCreateUsageMessage", this, config);
      applyMode(config.data, config.rollMode);
      const card = config.create === false ? config.data : await ChatMessage.create(config.data);
      Hooks.callAll("dnd5e.postCreateUsageMessage", this, card);
      return card;
    }

    _triggerSubsequentActions() {}
  };
