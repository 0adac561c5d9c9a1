import { chooseActivity } from "../apps/choice-dialog.js";
import { DND5E } from "../config.js";
import { loadItem } from "../data/stored-shapes.js";
import { formulaValue } from "../utils.js";

/** In formulas `@scaling` is one more than `@scaling.increase`. */
class Scaling {
  constructor(increase) {
    this.increase = increase;
  }

  toString() {
    return String(this.increase + 1);
  }
}

export function prepareUses(uses, rollData) {
  uses.max = uses.max === "" ? "" : formulaValue(uses.max, rollData);
  uses.value = uses.max ? Math.min(uses.max, Math.max(0, uses.max - uses.spent)) : 0;
}

function prepareSpell({ actor, flags, system }) {
  if (flags.dnd5e?.cachedFor) system.method = "spell";
  Object.defineProperties(system, {
    canScale: { get: () => system.level > 0 && Boolean(DND5E.spellcasting[system.method]?.slots) },
    canPrepare: { get: () => Boolean(DND5E.spellcasting[system.method]?.prepares) },
    classIdentifier: {
      get: () => {
        const source = actor?.items.find((item) => `${item.type}:${item.identifier}` === system.sourceItem);
        return source?.type === "class" ? source.identifier : (source?.system.classIdentifier ?? "");
      },
    },
  });
}

export class Item5e extends Item {
  static migrateData(source) {
    return super.migrateData(loadItem(source));
  }

  get identifier() {
    return this.system.identifier || this.name.toLowerCase().replaceAll(/\W+/g, "-");
  }

  get subclass() {
    return this.actor?.itemTypes.subclass.find((item) => item.system.classIdentifier === this.identifier);
  }

  /** A class's spellcasting, or its subclass's when that has any. */
  get spellcasting() {
    if (this.type !== "class") return null;
    const fromSubclass = this.subclass?.system.spellcasting;
    const own = fromSubclass && fromSubclass.progression !== "none" ? fromSubclass : this.system.spellcasting;
    return { ...own, levels: this.system.levels, type: DND5E.spellProgression[own.progression]?.type };
  }

  get scalingIncrease() {
    // An item's copy of a spell is cast at the level that the item names.
    const linkedLevel = this.system.activities?.contents[0]?.getLinkedActivity()?.spell?.level;
    if (this.system.level > 0 && linkedLevel > this.system.level) return linkedLevel - this.system.level;
    if (this.type !== "spell" || this.system.level > 0) return this.flags.dnd5e?.scaling || 0;
    const { details, attributes } = this.actor.system;
    return Math.floor(((details.level || attributes.spell.level || details.cr) + 1) / 6);
  }

  prepareBaseData() {
    super.prepareBaseData();
    const { system } = this;
    if (system.properties) system.properties = new Set(system.properties);
    if (this.type === "class") Object.assign(system.hd, { max: system.levels, value: system.levels - system.hd.spent });
    if (this.type === "spell") prepareSpell(this);
    if (!system.activities) return;
    const build = ([id, data]) => [id, new DND5E.activityTypes[data.type].documentClass(data, this)];
    const sorted = Object.entries(system.activities).sort(([, a], [, b]) => (a.sort ?? 0) - (b.sort ?? 0));
    system.activities = new foundry.utils.Collection(sorted.map(build));
  }

  /** What depends on the actor, and so waits until the actor is prepared. */
  prepareFinalAttributes(actorData) {
    if (!this.system.activities) return;
    const rollData = this.getRollData({ actorData });
    prepareUses(this.system.uses, rollData);
    for (const activity of this.system.activities) activity.prepareFinalData(rollData);
  }

  clone(...args) {
    const clone = super.clone(...args);
    if (clone.actor) clone.prepareFinalAttributes();
    return clone;
  }

  getRollData({ actorData = this.actor?.getRollData() } = {}) {
    const item = { ...this.system };
    if (this.type === "spell") item.level += this.flags.dnd5e?.scaling || 0;
    return { ...actorData, item, scaling: new Scaling(this.actor ? this.scalingIncrease : 0) };
  }

  async use(config = {}, dialog = {}, message = {}) {
    const activities = this.system.activities?.filter((activity) => activity.canUse) ?? [];
    if (!activities.length) return this.displayCard();
    const mustChoose = activities.length > 1 && !config.event?.shiftKey;
    const activity = mustChoose ? await chooseActivity(this, activities) : activities[0];
    return activity?.use(config, dialog, message);
  }

  displayCard() {
    const content = `<div class="chat-card item-card">${Handlebars.escapeExpression(this.name)}</div>`;
    return ChatMessage.create({ content, speaker: ChatMessage.getSpeaker({ actor: this.actor }) });
  }
}
