import { DND5E } from "../config.js";
import { EXHAUSTION_ID, prepareBase, prepareDerived, prepareEmbedded, saveBonus } from "../data/creature.js";
import { prepareSlots } from "../data/spellcasting.js";
import { loadActor } from "../data/stored-shapes.js";
import { D20Roll, rollKind } from "../dice.js";
import { deprecated, isModern, isV6 } from "../utils.js";
import { initiateRest } from "./rest.js";

export const addRollReductions = (actor, parts, data) =>
  actor[isV6() ? "addConditionRollReduction" : "addRollExhaustion"](parts, data);

class Actor5e extends Actor {
  static migrateData(source) {
    return super.migrateData(loadActor(source));
  }

  static computeClassProgression(progression, cls, { actor, spellcasting = cls.spellcasting, count = 1 } = {}) {
    DND5E.spellcasting[spellcasting.type]?.computeProgression(progression, actor, cls, spellcasting, count);
  }

  static handleRestRequest(actor, request, config) {
    return initiateRest(actor, { ...config, request, advanceTime: false });
  }

  get classes() {
    return Object.fromEntries(this.itemTypes.class.map((cls) => [cls.identifier, cls]));
  }

  get spellcastingClasses() {
    return Object.fromEntries(
      Object.entries(this.classes).filter(([, cls]) => cls.spellcasting.progression !== "none"),
    );
  }

  get concentration() {
    return { effects: new Set(this.effects.filter((effect) => effect.statuses.has("concentrating"))) };
  }

  prepareData() {
    super.prepareData();
    if (!this.system.isCreature) return;
    const rollData = this.getRollData();
    for (const item of this.items) item.prepareFinalAttributes(rollData);
    prepareSlots(this);
  }

  prepareBaseData() {
    super.prepareBaseData();
    if (this.type !== "group") prepareBase(this);
  }

  applyActiveEffects(phase) {
    if (this.system.isCreature && phase !== "final") prepareEmbedded(this);
    return super.applyActiveEffects(phase);
  }

  prepareDerivedData() {
    if (this.system.isCreature) prepareDerived(this);
  }

  getRollData() {
    const classes = Object.fromEntries(this.itemTypes.class.map((cls) => [cls.identifier, { ...cls.system }]));
    return { ...this.system, classes, prof: this.system.attributes?.prof, flags: { ...this.flags }, name: this.name };
  }

  addRollExhaustion(parts, data) {
    const { exhaustion } = this.system.attributes;
    if (!exhaustion || !isModern()) return;
    parts.push("@exhaustion");
    data.exhaustion = -2 * exhaustion;
  }

  async rollSavingThrow(config = {}, dialog = {}, message = {}) {
    const { mod, proficient, save, bonuses } = this.system.abilities[config.ability];
    const ownBonus = isV6() ? save.roll?.bonus : bonuses?.save;
    const own = [mod, proficient * this.system.attributes.prof, ownBonus, saveBonus(this.system)].filter(Boolean);
    const given = config.rolls?.[0] ?? {};
    const roll = { parts: [...(given.parts ?? []), ...own], data: this.getRollData(), options: { ...given.options } };
    addRollReductions(this, roll.parts, roll.data);
    const hookNames = [...(config.hookNames ?? []), "SavingThrow", "d20Test"];
    const flavor = `${DND5E.abilities[config.ability].label} Saving Throw`;
    const data = {
      ...rollKind("save", { ability: config.ability }),
      flavor,
      speaker: ChatMessage.getSpeaker({ actor: this }),
    };
    const rolls = await D20Roll.build(
      { ...config, hookNames, rolls: [roll], subject: this },
      { ...dialog },
      foundry.utils.mergeObject({ create: true, data }, message),
    );
    if (!rolls.length) return null;
    Hooks.callAll("dnd5e.rollSavingThrow", rolls, { ability: config.ability, subject: this });
    return rolls;
  }

  rollConcentration(config = {}, dialog = {}, message = {}) {
    return this.rollSavingThrow(
      { ability: "con", target: 10, ...config, hookNames: ["concentration"] },
      dialog,
      message,
    );
  }

  async beginConcentrating(activity) {
    const { item } = activity;
    const flags = { dnd5e: { item: { id: item.id, uuid: item.uuid } } };
    const data = { name: `Concentrating: ${item.name}`, statuses: ["concentrating"], flags };
    if (Hooks.call("dnd5e.preBeginConcentrating", this, item, data, activity) === false) return;
    const [effect] = await this.createEmbeddedDocuments("ActiveEffect", [data]);
    Hooks.callAll("dnd5e.beginConcentrating", this, item, effect, activity);
    return effect;
  }

  /** Takes an effect or its id, and passes over one that is gone. */
  async endConcentration(target) {
    const effect = [...this.concentration.effects].find(({ id }) => id === (target.id ?? target));
    if (!effect || Hooks.call("dnd5e.preEndConcentration", this, effect) === false) return [];
    await effect.delete();
    Hooks.callAll("dnd5e.endConcentration", this, effect);
    return [effect];
  }

  initiateRest(config) {
    return initiateRest(this, config);
  }

  shortRest(config) {
    return this.initiateRest({ ...config, type: "short" });
  }

  longRest(config) {
    return this.initiateRest({ ...config, type: "long" });
  }

  /** A bar whose path starts with a dot shows an item's uses. */
  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    if (!attribute.startsWith(".")) return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    const item = this.items.get(attribute.split(".").at(-1));
    return item?.update({ "system.uses.spent": item.system.uses.max - value - (isDelta ? item.system.uses.value : 0) });
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    const level = changed.system?.attributes?.exhaustion;
    // Not awaited, as in dnd5e: the prepared level is stale until the effect follows.
    if (userId === game.user.id && Number.isFinite(level)) this.#followExhaustion(level);
  }

  #followExhaustion(exhaustionLevel) {
    const effect = this.effects.get(EXHAUSTION_ID);
    if (exhaustionLevel < 1) return effect?.delete();
    const statuses = exhaustionLevel < 6 ? ["exhaustion"] : ["exhaustion", "dead"];
    const level = isV6() ? { system: { level: exhaustionLevel } } : { flags: { dnd5e: { exhaustionLevel } } };
    const data = { name: `Exhaustion ${exhaustionLevel}`, statuses, ...level };
    if (effect) return effect.update(data);
    return this.createEmbeddedDocuments("ActiveEffect", [{ ...data, _id: EXHAUSTION_ID }], { keepId: true });
  }
}

class Actor6 extends Actor5e {
  addRollExhaustion(parts, data) {
    deprecated("addRollExhaustion", "addConditionRollReduction");
    this.addConditionRollReduction(parts, data);
  }

  addConditionRollReduction(parts, data) {
    const { exhaustion } = this.system.attributes;
    if (!exhaustion || !isModern()) return;
    parts.push("@reductions.exhaustion");
    data.reductions = { ...data.reductions, exhaustion: -2 * exhaustion };
  }

  /** The actor and its items are written in one request, and not through `update`. */
  performBulkUpdate({ actor = {}, create = [], delete: ids = [], item = [] }, options = {}) {
    const items = { documentName: "Item", parent: this };
    const own = { documentName: "Actor", parent: this.parent, updates: [{ ...actor, _id: this.id }] };
    const operations = [
      !foundry.utils.isEmpty(actor) && { action: "update", ...own },
      create.length > 0 && { action: "create", ...items, data: create, keepId: true },
      ids.length > 0 && { action: "delete", ...items, ids },
      item.length > 0 && { action: "update", ...items, updates: item },
    ];
    return foundry.documents.modifyBatch(operations.filter(Boolean).map((each) => ({ ...each, ...options })));
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    if (userId === game.user.id && changed.system?.attributes?.hp) this.updateDowned();
  }

  /** With its setting on, 0 hit points in combat make an NPC dead and a character unconscious. */
  async updateDowned() {
    if (game.settings.get("dnd5e", "autoApplyDowned") !== "all") return;
    const applied = this.effects.filter(({ flags }) => flags.dnd5e?.autoDowned).map(({ id }) => id);
    if (this.system.attributes.hp.value) return this.deleteEmbeddedDocuments("ActiveEffect", applied);
    const status = this.system.isNPC ? "dead" : "unconscious";
    if (!this.inCombat || this.statuses.has("dead") || this.statuses.has(status)) return;
    const effect = await ActiveEffect.implementation.fromStatusEffect(status);
    effect.updateSource({ "flags.dnd5e.autoDowned": true });
    return ActiveEffect.implementation.create(effect, { parent: this, keepId: true });
  }
}

export const actorClass = () => (isV6() ? Actor6 : Actor5e);
