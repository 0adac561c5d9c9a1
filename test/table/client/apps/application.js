import { deepClone, isPlain } from "../../common/objects.js";
import { Hooks } from "../hooks.js";
import { hasDom, isV14, reportError, standIn, tracked } from "../stand-in.js";
import { classChain, Semaphore } from "../utils.js";
import { FormDataExtended } from "./form-data.js";
import { buildFrame, headerControl } from "./frame.js";
import { place, raise } from "./html.js";

/** Every application that is on the page, by id. */
export const instances = new Map();

/** Objects merge, and arrays (classes, header controls) add up along the class chain. */
function mergeOptions(into, from) {
  for (const [key, value] of Object.entries(from)) {
    if (Array.isArray(into[key]) && Array.isArray(value)) into[key].push(...deepClone(value));
    else if (isPlain(into[key]) && isPlain(value)) mergeOptions(into[key], value);
    else into[key] = deepClone(value);
  }
  return into;
}

/** Nothing awaits an action, so its failure would otherwise reach only the console. */
const reportRejection = (result, action) => void result?.catch?.((error) => reportError(error, `Action ${action}`));

let lastId = 0;

export class ApplicationV2 extends EventTarget {
  static BASE_APPLICATION = ApplicationV2;

  static RENDER_STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };

  static TABS = {};

  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      controls: [],
      minimizable: true,
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  static *inheritanceChain() {
    for (const cls of classChain(this)) {
      yield cls;
      if (cls === this.BASE_APPLICATION) return;
    }
  }

  #element = null;
  #window = {};
  #state = ApplicationV2.RENDER_STATES.NONE;
  #queue = new Semaphore(1);

  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
    const groups = Array.isArray(this.constructor.TABS) ? [] : Object.entries(this.constructor.TABS);
    this.tabGroups = Object.fromEntries(groups.map(([group, { initial }]) => [group, initial ?? null]));
  }

  _initializeApplicationOptions(options) {
    const defaults = [...this.constructor.inheritanceChain()].filter((cls) => Object.hasOwn(cls, "DEFAULT_OPTIONS"));
    const merged = [...defaults.reverse().map((cls) => cls.DEFAULT_OPTIONS), options].reduce(mergeOptions, {});
    const classes = new Set(merged.window.frame ? ["application", ...merged.classes] : merged.classes);
    return { uniqueId: String(++lastId), ...merged, classes: [...classes] };
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get window() {
    return this.#window;
  }

  get classList() {
    return this.#element?.classList;
  }

  get form() {
    return [this.#element, this.#window.content].find((element) => element?.tagName === "FORM") ?? null;
  }

  get state() {
    return this.#state;
  }

  get rendered() {
    return this.#state === ApplicationV2.RENDER_STATES.RENDERED;
  }

  get hasFrame() {
    return this.options.window.frame;
  }

  get minimized() {
    return this.#element?.classList.contains("minimized") ?? false;
  }

  /** Calls a hook once for each class in the chain: "render" becomes renderMySheet, … renderApplicationV2. */
  #callHooks(prefix, ...args) {
    for (const { name } of this.constructor.inheritanceChain()) if (name) Hooks.callAll(prefix + name, this, ...args);
  }

  // Rendering

  async render(options = {}, legacyOptions = {}) {
    const given = typeof options === "boolean" ? { ...legacyOptions, force: options } : { ...options };
    if (hasDom()) await tracked(() => this.#queue.add(() => this.#render(given)));
    else if (given.force) standIn.opened.push(this);
    return this;
  }

  async #render(options) {
    const { RENDERING, RENDERED, ERROR } = ApplicationV2.RENDER_STATES;
    options.isFirstRender = !this.#element;
    if (options.isFirstRender && !options.force) return;
    try {
      if (this._canRender(options) === false) return;
    } catch (error) {
      return void ui.notifications.warn(error.message);
    }
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (options.isFirstRender) await this._preFirstRender(context, options);
    await this._preRender(context, options);

    this.#state = RENDERING;
    if (options.isFirstRender) {
      this.#element = await this._renderFrame(options);
      this._attachFrameListeners();
    }
    try {
      this._replaceHTML(await this._renderHTML(context, options), this.#window.content ?? this.#element, options);
    } catch (error) {
      this.#state = ERROR;
      throw new Error(`Failed to render Application "${this.id}":\n${error.message}`, { cause: error });
    }
    if (options.isFirstRender) {
      instances.set(this.id, this);
      this._insertElement(this.#element);
    }
    this._updateFrame(options);
    this.#state = RENDERED;

    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.dispatchEvent(new Event("render"));
    this.#callHooks("render", this.#element, context, options);
    this.setPosition(options.position);
    if (options.force) void this.maximize().then(() => this.bringToFront());
    if (options.isFirstRender) this.#element.querySelector("[autofocus]")?.focus();
    await this._postRender(context, options);
  }

  _canRender() {}

  _configureRenderOptions(options) {
    if (options.isFirstRender && this.hasFrame)
      options.window = { title: this.title, icon: this.options.window.icon, controls: true, ...options.window };
    const tabs = typeof options.tab === "string" ? { [Object.keys(this.tabGroups)[0]]: options.tab } : options.tab;
    Object.assign(this.tabGroups, tabs);
  }

  async _prepareContext() {
    const groups = Array.isArray(this.constructor.TABS) ? [] : Object.keys(this.constructor.TABS);
    return groups.length === 1 ? { tabs: this._prepareTabs(groups[0]) } : {};
  }

  async _preFirstRender() {}

  async _preRender() {}

  async _renderHTML() {
    throw new Error(`${this.constructor.name} is not renderable: it must implement _renderHTML and _replaceHTML`);
  }

  _replaceHTML() {}

  async _onFirstRender() {}

  async _onRender() {}

  async _postRender() {}

  async _renderFrame() {
    const element = Object.assign(document.createElement(this.options.tag), { id: this.id });
    element.classList.add(...this.options.classes);
    if (this.hasFrame) this.#window = buildFrame(this, element);
    return element;
  }

  /** The title and the header controls are drawn on the first render, and later only when `options.window` asks. */
  _updateFrame({ window: changes }) {
    if (!this.hasFrame || !changes) return;
    const { title, icon, controls } = this.#window;
    if ("title" in changes) title.textContent = changes.title;
    if ("icon" in changes) icon.className = `window-icon fa-fw ${changes.icon || "hidden"}`;
    if (!changes.controls) return;
    const shown = [...this._headerControlButtons()];
    if (!isV14()) this.#window.controlsDropdown.replaceChildren(...shown.map(headerControl));
    controls.classList.toggle("hidden", !shown.length);
  }

  *_headerControlButtons() {
    const entries = this._getHeaderControls();
    this.#callHooks("getHeaderControls", entries);
    yield* entries.filter(({ visible = true }) => (typeof visible === "function" ? visible.call(this) : visible));
  }

  _getHeaderControls() {
    return [...this.options.window.controls];
  }

  /** Version 14 draws the controls only when their menu opens. */
  async toggleControls(expanded) {
    const menu = this.#window.controlsDropdown;
    if (menu.classList.toggle("expanded", expanded) && isV14())
      menu.replaceChildren(...[...this._headerControlButtons()].map(headerControl));
  }

  _insertElement(element) {
    const existing = document.getElementById(element.id);
    if (existing) existing.replaceWith(element);
    else document.body.append(element);
  }

  setPosition(position = {}) {
    const wanted = { ...this.position, ...position };
    if (!this.#element || !this.options.window.positioned) return Object.assign(this.position, wanted);
    this._prePosition(wanted);
    Object.assign(this.position, this._updatePosition(wanted));
    this._onPosition(this.position);
    this.dispatchEvent(new Event("position"));
    return this.position;
  }

  _prePosition() {}

  _updatePosition(position) {
    return place(this.#element, position);
  }

  _onPosition() {}

  async minimize() {
    if (this.options.window.minimizable) this.#element?.classList.add("minimized");
  }

  async maximize() {
    this.#element?.classList.remove("minimized");
  }

  bringToFront() {
    if (this.#element && this.hasFrame) raise(this.#element);
  }

  // Closing

  async close(options = {}) {
    await tracked(() => this.#queue.add(() => this.#close(options)));
    return this;
  }

  async #close(options) {
    if (!this.#element) return;
    await this._preClose(options);
    this.#state = ApplicationV2.RENDER_STATES.CLOSING;
    this._removeElement(this.#element);
    this._tearDown(options);
    instances.delete(this.id);
    this.#element = null;
    this.#state = ApplicationV2.RENDER_STATES.CLOSED;
    this._onClose(options);
    this.dispatchEvent(new Event("close"));
    this.#callHooks("close");
  }

  async _preClose() {}

  _removeElement(element) {
    element.remove();
  }

  _tearDown() {}

  _onClose() {}

  // Tabs

  _getTabsConfig(group) {
    return this.constructor.TABS[group] ?? null;
  }

  _prepareTabs(group) {
    const { tabs = [], initial = null, labelPrefix } = this._getTabsConfig(group) ?? {};
    this.tabGroups[group] ??= initial;
    const prepared = tabs.map((tab) => {
      const active = this.tabGroups[group] === tab.id;
      const cssClass = [tab.cssClass, active && "active"].filter(Boolean).join(" ");
      const label = tab.label ?? (labelPrefix ? `${labelPrefix}.${tab.id}` : undefined);
      return [tab.id, { ...tab, group, active, cssClass, label }];
    });
    return Object.fromEntries(prepared);
  }

  changeTab(tab, group, { force = false, updatePosition = true } = {}) {
    if (!tab || !group) throw new Error("You must pass both the tab and tab group identifier");
    if (this.tabGroups[group] === tab && !force) return;
    const inGroup = (selector) => [...this.#element.querySelectorAll(`${selector}[data-group="${group}"]`)];
    const links = inGroup(".tabs [data-tab]");
    if (!links.some((link) => link.dataset.tab === tab))
      throw new Error(`No matching tab element found for group "${group}" and tab "${tab}"`);
    for (const element of [...links, ...inGroup(".tab")])
      element.classList.toggle("active", element.dataset.tab === tab);
    for (const link of links) if (link.tagName === "BUTTON") link.ariaPressed = String(link.dataset.tab === tab);
    this.tabGroups[group] = tab;
    if (updatePosition) this.setPosition();
  }

  // Events

  _attachFrameListeners() {
    for (const type of ["click", "auxclick"]) this.#element.addEventListener(type, (event) => this.#onClick(event));
    this.#element.addEventListener("pointerdown", () => this.bringToFront());
    this.form?.addEventListener("submit", (event) => void this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const { action } = target.dataset;
    // These three names are the frame's own, whatever `actions` says.
    if (action === "close") return void this.close();
    if (action === "toggleControls") return void this.toggleControls();
    if (action === "tab") return this._onClickTab(event);
    const entry = this.options.actions[action];
    const { handler, buttons = [0] } = typeof entry === "function" ? { handler: entry } : (entry ?? {});
    if (!handler) this._onClickAction(event, target);
    else if (buttons.includes(event.button ?? 0)) reportRejection(handler.call(this, event, target), action);
  }

  _onClickTab(event) {
    const { tab, group } = event.target.closest("[data-tab]").dataset;
    this.changeTab(tab, group, { event });
  }

  _onClickAction() {}

  _onChangeForm(formConfig, event) {
    if (formConfig.submitOnChange) void this._onSubmitForm(formConfig, event);
  }

  /** An error from the handler is shown to the user, and the window stays open. */
  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    try {
      await handler?.call(this, event, form, new FormDataExtended(form));
    } catch (error) {
      return void ui.notifications.error(error);
    }
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  async submit(submitOptions = {}) {
    const { form } = this;
    await this.options.form.handler.call(this, new Event("submit"), form, new FormDataExtended(form), submitOptions);
  }
}
