import { TYPE_OF_MODE } from "../../common/constants.js";
import { deepClone, getProperty, setProperty } from "../../common/objects.js";
import { Hooks } from "../hooks.js";
import { deprecated, isV14 } from "../stand-in.js";
import { Document } from "./document.js";

function parseOrKeep(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** With no schema to ask, a change's value is cast to the type of the value that it changes. */
function castLike(current, value) {
  if (typeof current === "number") return Number(value) || 0;
  if (typeof current === "string") return String(value);
  if (typeof current === "boolean") return Boolean(parseOrKeep(value));
  return Array.isArray(current) ? [parseOrKeep(value)].flat() : parseOrKeep(value);
}

/** Each gives the new value, or undefined to leave it alone. */
const OPERATIONS = {
  add(current, delta) {
    if (current === null) return delta;
    if (Array.isArray(current)) return current.concat(delta);
    return typeof current === "boolean" ? current || delta : current + delta;
  },
  subtract: (current, delta) => (typeof delta === "number" ? (current ?? 0) - delta : undefined),
  multiply: (current, delta) => (typeof current === "number" ? current * delta : undefined),
  downgrade: (current, delta) => (typeof current === "number" ? Math.min(current, delta) : undefined),
  upgrade: (current, delta) => (typeof current === "number" ? Math.max(current, delta) : undefined),
  override: (current, delta) => delta,
};

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static async fromStatusEffect(statusId, options) {
    const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to ActiveEffect.fromStatusEffect`);
    const { id, name, statuses = [], ...data } = deepClone(status);
    return new this({ ...data, name: game.i18n.localize(name), statuses: new Set([id, ...statuses]) }, options);
  }

  _initialize() {
    super._initialize();
    if (!isV14()) return;
    const get = () => {
      deprecated("ActiveEffect#changes", "system.changes");
      return this.system.changes;
    };
    Object.defineProperty(this, "changes", { get, configurable: true });
  }

  _initializeField(key, value) {
    return key === "statuses" ? new Set(value) : super._initializeField(key, value);
  }

  get isSuppressed() {
    return Boolean(this.duration.expired);
  }

  get active() {
    return !this.disabled && !this.isSuppressed;
  }

  get isTemporary() {
    const { value, seconds, rounds, turns } = this.duration;
    return Boolean(value || seconds || rounds || turns || this.statuses.size);
  }

  get target() {
    if (this.parent?.documentName !== "Item") return this.parent;
    return this.transfer ? this.parent.parent : this.parent;
  }

  get modifiesActor() {
    return this.active && this.target?.documentName === "Actor";
  }

  /** Applies one change to the actor's prepared data, and returns what it set by path. */
  apply(actor, change) {
    const current = getProperty(actor, change.key) ?? null;
    const delta = castLike(current, change.value);
    const operation = OPERATIONS[change.type ?? TYPE_OF_MODE[change.mode]];
    const changes = {};
    if (operation) changes[change.key] = operation(current, delta);
    else Hooks.call("applyActiveEffect", actor, change, current, delta, changes);
    for (const [path, value] of Object.entries(changes)) {
      if (value === undefined) delete changes[path];
      else setProperty(actor, path, value);
    }
    return changes;
  }
}
