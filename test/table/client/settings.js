import { deepClone, duplicate, objectsEqual } from "../common/objects.js";
import { Hooks } from "./hooks.js";
import { deprecated, isV14, reportError, standIn } from "./stand-in.js";

export class ClientSettings {
  settings = new Map();
  menus = new Map();

  /** World and user values, by key. A user's key ends in "@" and their id. */
  #shared;
  #local = {};

  constructor(stored) {
    this.#shared = stored;
  }

  /** Stored settings, registered or not, as `Setting` documents show them. */
  get storage() {
    const world = Object.entries(this.#shared).map(([key, value]) => ({ key, value }));
    const getSetting = (key) => world.find((setting) => setting.key === key);
    const getItem = (key) => (key in this.#shared ? JSON.stringify(this.#shared[key]) : null);
    return new Map([["world", Object.assign(world, { getSetting, getItem })]]);
  }

  register(namespace, key, config) {
    if (!namespace || !key) throw new Error("You must specify both namespace and key portions of the setting");
    const id = `${namespace}.${key}`;
    this.settings.set(id, { scope: "client", ...config, default: config.default ?? null, id, namespace, key });
  }

  registerMenu(namespace, key, config) {
    const { ApplicationV2 } = foundry.applications.api;
    if (![ApplicationV2, foundry.appv1.api.FormApplication].some((base) => config.type?.prototype instanceof base))
      throw new Error("You must provide a menu type that is a FormApplication or ApplicationV2 instance or subclass");
    this.menus.set(`${namespace}.${key}`, { ...config, namespace, key: `${namespace}.${key}` });
  }

  get(namespace, key) {
    const setting = this.#registered(namespace, key);
    const values = setting.scope === "client" ? this.#local : this.#shared;
    const storedAs = this.#storageKey(setting);
    if (!(storedAs in values)) return setting.default;
    const value = values[storedAs];
    return [String, Number, Boolean].includes(setting.type) && value !== null ? setting.type(value) : value;
  }

  async set(namespace, key, newValue, options = {}) {
    const setting = this.#registered(namespace, key);
    const value = duplicate(newValue === undefined ? setting.default : newValue);
    const storedAs = this.#storageKey(setting);
    if (setting.scope === "client") {
      this.#local[storedAs] = value;
      setting.onChange?.(value, options, game.userId);
      Hooks.callAll("clientSettingChanged", setting.id, value, options);
    } else {
      if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
      if (!objectsEqual(this.#shared[storedAs], value))
        await standIn.socket.request([{ type: "Setting", action: "update", key: storedAs, value, options }]);
    }
    return value;
  }

  /** Takes in a change that the server has made. */
  _receive({ key: storedAs, value, options }, userId) {
    const isNew = !(storedAs in this.#shared);
    this.#shared[storedAs] = value;
    const [key, owner = game.userId] = storedAs.split("@");
    try {
      if (owner === game.userId) this.settings.get(key)?.onChange?.(value, options, userId);
    } catch (error) {
      reportError(error, `onChange of ${key}`);
    }
    if (isNew) Hooks.callAll("createSetting", { key, value }, options, userId);
    else Hooks.callAll("updateSetting", { key, value }, { value: deepClone(value) }, options, userId);
  }

  #registered(namespace, key) {
    const id = `${namespace}.${key}`;
    if (id === "core.rollMode" && isV14()) deprecated("The setting core.rollMode", "core.messageMode");
    if (!this.settings.has(id)) throw new Error(`"${id}" is not a registered game setting`);
    return this.settings.get(id);
  }

  #storageKey({ id, scope }) {
    return scope === "user" ? `${id}@${game.userId}` : id;
  }
}
