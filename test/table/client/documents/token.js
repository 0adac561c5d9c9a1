import { getProperty, isPlain } from "../../common/objects.js";
import { mergeDelta } from "../../common/store.js";
import { Hooks } from "../hooks.js";
import { isV14 } from "../stand-in.js";
import { modify } from "./requests.js";
import { Document, getDocumentClass, TypeDataModel } from "./document.js";

const isData = (value) => isPlain(value) || value instanceof TypeDataModel;
const isBar = (value) => isData(value) && "value" in value && "max" in value;

const BARS = ["bar1", "bar2"];
const eachBar = (read) => Object.fromEntries(BARS.map((name) => [name, read(name)]));

/**
 * A token as drawn. There is no canvas, so `drawnBars` holds what the bars would show. Version 13 draws a bar from
 * `getBarAttribute`. Version 14 draws the numbers that the token was last animated to.
 */
export class Token {
  #animationData;

  renderFlags = {
    set: (flags) => {
      if (flags.refreshBars || flags.refresh) this.drawBars();
      Hooks.callAll("refreshToken", this, flags);
    },
  };

  constructor(document) {
    this.document = document;
    this.#animationData = this._getAnimationData();
    this.drawBars();
  }

  _getAnimationData() {
    return isV14() ? eachBar((name) => ({ value: this.document[name].value, max: this.document[name].max })) : {};
  }

  async animate(to) {
    const differs = (name, key) => to[name][key] !== this.#animationData[name][key];
    const moved = BARS.filter((name) => isV14() && to[name] && (differs(name, "value") || differs(name, "max")));
    for (const name of moved) this.#animationData[name] = { value: to[name].value, max: to[name].max };
    if (moved.length) this.renderFlags.set({ refreshBars: true });
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get controlled() {
    return canvas.tokens.controlled.includes(this);
  }

  control({ releaseOthers = true } = {}) {
    if (!this.document.isOwner) return false;
    canvas.tokens.controlled = [...(releaseOthers ? [] : canvas.tokens.controlled), this];
    return Hooks.callAll("controlToken", this, true);
  }

  drawBars() {
    this.drawnBars = eachBar((name) => {
      const { value, max } = (isV14() ? this.#animationData[name] : this.document.getBarAttribute(name)) ?? {};
      return max ? { value, max } : null;
    });
  }
}

/** An unlinked token's differences from its base actor. */
class ActorDelta {
  constructor(source, token) {
    Object.assign(this, source);
    Object.defineProperty(this, "parent", { value: token });
  }

  get documentName() {
    return "ActorDelta";
  }

  get id() {
    return this.parent.id;
  }

  get syntheticActor() {
    return this.parent.actor;
  }

  async update(changes, operation) {
    const updated = await modify("update", "ActorDelta", [changes], { ...operation, parent: this.parent });
    return updated.length ? this.parent.delta : undefined;
  }
}

/** Adds the step of a token's preparation that v14 has and v13 lacks. */
export function addPrepareBars() {
  TokenDocument.prototype._prepareBars = function () {
    for (const name of BARS) Object.assign(this[name], { value: null, max: null }, this.getBarAttribute(name));
  };
}

export class TokenDocument extends Document {
  static documentName = "Token";

  /** Paths within system data, each as a list of keys: those with a value and a maximum, and plain numbers. */
  static getTrackedAttributes(data, path = []) {
    const tracked = { bar: [], value: [] };
    if (!isData(data)) {
      const listed = CONFIG.Actor.trackableAttributes;
      for (const kind of ["bar", "value"]) {
        const paths = (listed[data] ? [listed[data]] : Object.values(listed)).flatMap((lists) => lists[kind]);
        tracked[kind] = [...new Set(paths)].map((dotted) => dotted.split("."));
      }
      return tracked;
    }
    for (const [key, value] of Object.entries(data)) {
      if (isBar(value)) tracked.bar.push([...path, key]);
      else if (typeof value === "number") tracked.value.push([...path, key]);
      else if (isPlain(value)) {
        const inner = this.getTrackedAttributes(value, [...path, key]);
        tracked.bar.push(...inner.bar);
        tracked.value.push(...inner.value);
      }
    }
    return tracked;
  }

  static getTrackedAttributeChoices(attributes = this.getTrackedAttributes()) {
    const choices = (paths, group) => paths.map((path) => ({ group, value: path.join("."), label: path.join(".") }));
    return [...choices(attributes.bar, "Attribute Bars"), ...choices(attributes.value, "Single Values")];
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    return this.actorLink ? this.baseActor : this._syntheticActor;
  }

  get isLinked() {
    return this.actorLink;
  }

  get object() {
    return this.parent.isView ? (this._object ??= new Token(this)) : null;
  }

  get combatant() {
    return game.combat?.combatants.find((combatant) => combatant.tokenId === this.id) ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  prepareBaseData() {
    if (this.actorLink || !this.baseActor) return void (this._syntheticActor = null);
    const source = mergeDelta(this.baseActor._source, this._source.delta);
    this._syntheticActor ??= new (getDocumentClass("Actor"))(source, { parent: this, stored: true });
    this._syntheticActor._source = source;
    this._syntheticActor.reset();
  }

  prepareDerivedData() {
    if (isV14()) this._prepareBars();
  }

  _initializeField(key, value) {
    const field = super._initializeField(key, value);
    return key === "delta" ? new ActorDelta(field, this) : field;
  }

  /** Runs when the token or its actor has changed. */
  _onRelatedUpdate() {
    if (!this.parent.isView || !this.parent.tokens.has(this.id)) return;
    if (!isV14()) return this.object.renderFlags.set({ refreshBars: true });
    this._prepareBars();
    void this.object.animate({ bar1: this.bar1, bar2: this.bar2 });
  }

  _onCreate() {
    this._onRelatedUpdate();
  }

  _onUpdate() {
    this._onRelatedUpdate();
  }

  /** Reads the actor's `system` and nothing else. */
  getBarAttribute(barName, { alternative } = {}) {
    const attribute = alternative || this[barName]?.attribute;
    const data = attribute && this.actor ? getProperty(this.actor.system, attribute) : undefined;
    if (Number.isNumeric(data)) return { type: "value", attribute, value: Number(data), editable: true };
    if (!isBar(data)) return null;
    return { type: "bar", attribute, value: parseInt(data.value || 0), max: parseInt(data.max || 0), editable: true };
  }

  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }
}

export class Scene extends Document {
  static documentName = "Scene";

  get isView() {
    return this === canvas.scene;
  }

  /** Shows this scene on this client alone. */
  async view() {
    game.scenes._viewed = this;
    drawCanvas();
    return this;
  }

  async activate() {
    const others = game.scenes.filter((scene) => scene.active && scene !== this);
    const updates = [...others.map(({ _id }) => ({ _id, active: false })), { _id: this.id, active: true }];
    await this.constructor.updateDocuments(updates);
    return this;
  }

  _onUpdate(changed) {
    if (changed.active) void this.view();
  }
}

export const canvas = {
  ready: false,
  get scene() {
    return game.scenes?.viewed ?? null;
  },
  tokens: {
    controlled: [],
    get placeables() {
      return canvas.scene?.tokens.map((token) => token.object) ?? [];
    },
    get: (id) => canvas.scene?.tokens.get(id)?.object,
  },
};

export function drawCanvas() {
  canvas.tokens.controlled = [];
  for (const token of canvas.scene?.tokens ?? []) token._object = new Token(token);
  canvas.ready = true;
  Hooks.callAll("canvasReady", canvas);
}
