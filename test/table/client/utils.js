import { ROUTE_PREFIX } from "../common/constants.js";
import * as objects from "../common/objects.js";
import { Collection } from "./collection.js";
import { fromUuid, fromUuidSync, parseUuid } from "./documents/uuid.js";
import { withSpecialKeys } from "./operators.js";
import { deprecated, isV14, standIn } from "./stand-in.js";

const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (character) => ESCAPES[character]);

export const getRoute = (path) => ROUTE_PREFIX + path.replace(/^\/|\/$/g, "");

/** A class and its ancestors, most derived first. */
export function classChain(cls) {
  return cls && cls !== Function.prototype ? [cls, ...classChain(Object.getPrototypeOf(cls))] : [];
}

function mergeObject(original, other, options = {}) {
  if (!isV14()) return objects.mergeObject(original, other, options);
  if ("performDeletions" in options) deprecated("mergeObject's performDeletions", "applyOperators");
  const performDeletions = options.applyOperators ?? options.performDeletions;
  const changes = performDeletions ? withSpecialKeys(objects.expandObject(other)) : other;
  return objects.mergeObject(original, changes, { ...options, performDeletions });
}

function getType(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (objects.isPlain(value)) return "Object";
  return [Array, Set, Map, Promise, Error].find((cls) => value instanceof cls)?.name ?? "Unknown";
}

function isNewerVersion(version, than) {
  const older = String(than).split(".");
  for (const [index, part] of String(version).split(".").entries()) {
    if (older[index] === undefined) return true;
    if (part !== older[index]) return part.localeCompare(older[index], "en", { numeric: true }) > 0;
  }
  return false;
}

function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

function saveDataToFile(data, type, filename) {
  standIn.savedFiles.push({ data, type, filename });
  if (!standIn.link) return;
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

/** Runs at most `max` tasks at a time, in the order in which they were added, within one client. */
export class Semaphore {
  #waiting = [];
  active = 0;

  constructor(max = 1) {
    this.max = max;
  }

  get remaining() {
    return this.#waiting.length;
  }

  add(task, ...args) {
    return new Promise((resolve, reject) => {
      this.#waiting.push(async () => {
        try {
          resolve(await task(...args));
        } catch (error) {
          reject(error);
        }
      });
      void this.#next();
    });
  }

  clear() {
    this.#waiting = [];
  }

  async #next() {
    if (this.active >= this.max || !this.#waiting.length) return;
    this.active++;
    await this.#waiting.shift()();
    this.active--;
    void this.#next();
  }
}

// eslint-disable-next-line no-unused-vars -- isPlain is the stand-in's own, and must not pass for Foundry's
const { isPlain, ...objectHelpers } = objects;

export const utils = {
  ...objectHelpers,
  Collection,
  Semaphore,
  debounce,
  escapeHTML,
  fromUuid,
  fromUuidSync,
  getRoute,
  getType,
  isNewerVersion,
  mergeObject,
  parseUuid,
  saveDataToFile,
  isSubclass: (cls, parent) => classChain(cls).includes(parent),
  randomID: (length) => standIn.randomId(length),
  // Like Foundry's FileReader, this drops a byte-order mark.
  readTextFromFile: (file) => file.text(),
};

/** Foundry adds these to the language's own classes. */
export function extendPrimitives() {
  const add = (target, name, value) => {
    if (!(name in target)) Object.defineProperty(target, name, { value, configurable: true, writable: true });
  };
  add(Math, "clamp", (value, min, max) => Math.min(max, Math.max(value, min)));
  add(Number, "isNumeric", (value) => !Array.isArray(value) && value !== null && value !== "" && +value === +value);
  add(Number.prototype, "signedString", function () {
    return this < 0 ? `−${-this}` : `+${this}`;
  });
  add(String.prototype, "capitalize", function () {
    return this.charAt(0).toUpperCase() + this.slice(1);
  });
  add(Set.prototype, "first", function () {
    return this.values().next().value;
  });
}
