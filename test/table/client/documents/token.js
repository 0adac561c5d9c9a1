import { getProperty, isPlain } from "../../common/objects.js";
import { mergeDelta } from "../../common/store.js";
import { Hooks } from "../hooks.js";
import { Document, getDocumentClass, TypeDataModel } from "./document.js";

const isData = (value) => isPlain(value) || value instanceof TypeDataModel;
const isBar = (value) => isData(value) && "value" in value && "max" in value;

/** A token as drawn. The stand-in has no canvas: a request to draw only calls `refreshToken`. */
export class Token {
  renderFlags = { set: (flags) => Hooks.callAll("refreshToken", this, flags) };

  constructor(document) {
    this.document = document;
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
    this.renderFlags.set({ refreshBars: true });
  }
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
    return (this._object ??= new Token(this));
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
}

export const canvas = {
  ready: false,
  get scene() {
    return game.scenes?.active ?? null;
  },
  tokens: {
    controlled: [],
    get placeables() {
      return canvas.scene?.tokens.map((token) => token.object) ?? [];
    },
    get: (id) => canvas.scene?.tokens.get(id)?.object,
  },
};
