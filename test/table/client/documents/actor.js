import { ACTIVE_EFFECT_CHANGE_TYPES } from "../../common/constants.js";
import { expandObject, getProperty, mergeObject } from "../../common/objects.js";
import { Hooks } from "../hooks.js";
import { isV14, standIn } from "../stand-in.js";
import { Document, getDocumentClass } from "./document.js";

export class Actor extends Document {
  static documentName = "Actor";

  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get collection() {
    return game.actors;
  }

  /** As in Foundry, the lists are kept until the items change, so a caller must not sort them in place. */
  get itemTypes() {
    if (this._itemTypes) return this._itemTypes;
    this._itemTypes = Object.fromEntries(standIn.schema.subtypes("Item").map((type) => [type, []]));
    for (const item of this.items) (this._itemTypes[item.type] ??= []).push(item);
    return this._itemTypes;
  }

  _initialize() {
    super._initialize();
    this._itemTypes = null;
  }

  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }

  get inCombat() {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }

  prepareData() {
    this.statuses = new Set();
    this.overrides = {};
    super.prepareData();
    if (isV14()) this.applyActiveEffects("final");
  }

  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects("initial");
  }

  applyActiveEffects(phase = "initial") {
    const changes = this.appliedEffects.flatMap((effect) => {
      for (const status of effect.statuses) this.statuses.add(status);
      const own = isV14() ? effect.system.changes.filter((change) => change.phase === phase) : effect.changes;
      return own.map((change) => {
        const priority = change.priority ?? (isV14() ? ACTIVE_EFFECT_CHANGE_TYPES[change.type] : change.mode * 10);
        return { ...change, priority, effect };
      });
    });
    for (const change of changes.sort((a, b) => a.priority - b.priority))
      if (change.key) mergeObject(this.overrides, expandObject(change.effect.apply(this, change) ?? {}));
  }

  getRollData() {
    return this.system;
  }

  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const effect = await getDocumentClass("ActiveEffect").fromStatusEffect(statusId);
    const isIt = (other) =>
      effect.id ? other.id === effect.id : other.statuses.size === 1 && other.statuses.has(statusId);
    const present = this.effects.filter(isIt).map(({ id }) => id);
    if (present.length) {
      if (!active) await this.deleteEmbeddedDocuments("ActiveEffect", present);
      return Boolean(active);
    }
    if (active === false) return undefined;
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return effect.constructor.create(effect, { parent: this, keepId: true });
  }

  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    const stored = getProperty(this.system, attribute);
    const current = isBar ? stored.value : stored;
    const wanted = isDelta ? current + value : value;
    if (wanted === current) return this;
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.clamp(wanted, 0, stored.max) }
      : { [`system.${attribute}`]: wanted };
    const allowed = Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this);
    return allowed ? this.update(updates) : this;
  }

  getDependentTokens({ linked = false } = {}) {
    if (this.isToken) return [this.token];
    const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
    return tokens.filter((token) => token.actorId === this.id && (token.actorLink || !linked));
  }

  getActiveTokens(linked = false, asDocuments = false) {
    const tokens = this.getDependentTokens({ linked }).filter((token) => token.parent === canvas.scene);
    return asDocuments ? tokens : tokens.map((token) => token.object);
  }

  /** Merges this actor again into its unlinked tokens, and returns their actors. */
  _refreshTokens() {
    const unlinked = this.getDependentTokens().filter((token) => !token.actorLink);
    for (const token of unlinked) token.reset();
    return unlinked.flatMap((token) => token.actor ?? []);
  }
}

export class Item extends Document {
  static documentName = "Item";

  get actor() {
    return this.parent;
  }

  get isOwned() {
    return this.isEmbedded;
  }

  get transferredEffects() {
    return this.effects.filter((effect) => effect.transfer);
  }

  getRollData() {
    return this.system;
  }
}
