import { DND5E } from "../config.js";
import { EXHAUSTION_ID, prepareBase, prepareDerived, prepareEmbedded } from "../data/creature.js";
import { prepareSlots } from "../data/spellcasting.js";
import { loadActor } from "../data/stored-shapes.js";
import { D20Roll } from "../dice.js";
import { isModern } from "../utils.js";
import { initiateRest } from "./rest.js";

export class Actor5e extends Actor {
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
    const { mod, proficient } = this.system.abilities[config.ability];
    const own = [mod, proficient * this.system.attributes.prof, this.system.bonuses.abilities.save].filter(Boolean);
    const given = config.rolls?.[0] ?? {};
    const roll = { parts: [...(given.parts ?? []), ...own], data: this.getRollData(), options: { ...given.options } };
    this.addRollExhaustion(roll.parts, roll.data);
    const hookNames = [...(config.hookNames ?? []), "SavingThrow", "d20Test"];
    const flavor = `${DND5E.abilities[config.ability].label} Saving Throw`;
    const flags = { dnd5e: { messageType: "roll", roll: { ability: config.ability, type: "save" } } };
    const data = { flavor, flags, speaker: ChatMessage.getSpeaker({ actor: this }) };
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

  async beginConcentrating({ item }) {
    const flags = { dnd5e: { item: { id: item.id, uuid: item.uuid } } };
    const data = { name: `Concentrating: ${item.name}`, statuses: ["concentrating"], flags };
    return (await this.createEmbeddedDocuments("ActiveEffect", [data]))[0];
  }

  endConcentration(id) {
    return this.deleteEmbeddedDocuments("ActiveEffect", [id]);
  }

  shortRest(config) {
    return initiateRest(this, { ...config, type: "short" });
  }

  longRest(config) {
    return initiateRest(this, { ...config, type: "long" });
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
    const data = { name: `Exhaustion ${exhaustionLevel}`, statuses, flags: { dnd5e: { exhaustionLevel } } };
    if (effect) return effect.update(data);
    return this.createEmbeddedDocuments("ActiveEffect", [{ ...data, _id: EXHAUSTION_ID }], { keepId: true });
  }
}
