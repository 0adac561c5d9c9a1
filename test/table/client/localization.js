import { expandObject, getProperty, mergeObject } from "../common/objects.js";
import { reportProblem } from "./stand-in.js";

const CORE_STRINGS = {
  Cancel: "Cancel",
  Close: "Close",
  Confirm: "Confirm",
  Yes: "Yes",
  No: "No",
  CHAT: {
    RollPublic: "Public Roll",
    RollPrivate: "Private GM Roll",
    RollBlind: "Blind GM Roll",
    RollSelf: "Self Roll",
  },
  SETTINGS: { Save: "Save Changes", Reset: "Reset Defaults" },
};

export class Localization {
  translations = {};
  _fallback = {};

  /** Top-level names of the modules' strings. A missing key below one of them is a problem; any other may be text. */
  #watched = new Set();

  constructor(lang) {
    this.lang = lang;
  }

  /** Called between `init` and `i18nInit`: until then, nothing is translated. Any other language has a `fallback`. */
  _load(strings, fallback) {
    const merge = (into, { system, modules }) => {
      for (const file of [...system, ...modules]) mergeObject(into, expandObject(file));
    };
    mergeObject(fallback ? this._fallback : this.translations, CORE_STRINGS);
    merge(this.translations, strings);
    if (fallback) merge(this._fallback, fallback);
    this.#watched = new Set((fallback || strings).modules.map(expandObject).flatMap(Object.keys));
  }

  #find(key, fallback = true) {
    if (typeof key !== "string") return undefined;
    const found = [getProperty(this.translations, key), fallback && getProperty(this._fallback, key)];
    return found.find((text) => typeof text === "string");
  }

  has(key, fallback = true) {
    return this.#find(key, fallback) !== undefined;
  }

  localize(key) {
    const text = this.#find(key);
    if (text !== undefined) return text;
    if (this.#watched.has(String(key).split(".")[0])) reportProblem("string", `No string for ${key}`);
    return key;
  }

  format(key, data = {}) {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name) => {
      if (data[name] === undefined) reportProblem("string", `No value for {${name}} in ${key}`);
      return data[name];
    });
  }

  getListFormatter({ style = "long", type = "conjunction" } = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }

  sortObjects(objects, key) {
    return objects.sort((a, b) => getProperty(a, key).localeCompare(getProperty(b, key), this.lang));
  }
}
