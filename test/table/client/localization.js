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
  lang = "en";
  translations = {};

  /** Top-level names of the modules' strings. A missing key below one of them is a problem; any other may be text. */
  #watched = new Set();

  /** Called between `init` and `i18nInit`: until then, nothing is translated. */
  _load(systemStrings, moduleStrings) {
    const fromModules = moduleStrings.map(expandObject);
    for (const strings of [CORE_STRINGS, ...systemStrings.map(expandObject), ...fromModules])
      mergeObject(this.translations, strings);
    this.#watched = new Set(fromModules.flatMap(Object.keys));
  }

  has(key) {
    return typeof getProperty(this.translations, key) === "string";
  }

  localize(key) {
    const text = typeof key === "string" ? getProperty(this.translations, key) : undefined;
    if (typeof text === "string") return text;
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
}
