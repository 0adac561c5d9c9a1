/** The first generation of Foundry's windows, as far as an actor sheet needs it. Render hooks pass jQuery. */
import { mergeObject } from "../../common/objects.js";
import { Hooks } from "../hooks.js";
import { hasDom, standIn, tracked } from "../stand-in.js";
import { classChain, escapeHTML, Semaphore } from "../utils.js";
import { FormDataExtended } from "./form-data.js";
import { renderTemplate } from "./handlebars.js";
import { onDrag, parseHTML, place, raise } from "./html.js";
import { $ } from "./query.js";

export class Tabs {
  constructor({ navSelector, contentSelector, initial }) {
    Object.assign(this, { _navSelector: navSelector, _contentSelector: contentSelector, active: initial });
  }

  bind(html) {
    this._nav = html.querySelector(this._navSelector);
    this._content = html.querySelector(this._contentSelector) ?? html;
    if (!this._nav) return;
    this.activate(this.active);
    this._nav.addEventListener("click", ({ target }) => {
      const link = target.closest("[data-tab]");
      if (link) this.activate(link.dataset.tab);
    });
  }

  /** A tab that is not in the navigation gives way to the first one, as a tab added by a render hook will find. */
  activate(name) {
    const links = [...this._nav.querySelectorAll("[data-tab]")];
    this.active = links.some((link) => link.dataset.tab === name) ? name : links[0]?.dataset.tab;
    for (const element of [...links, ...this._content.querySelectorAll(".tab[data-tab]")])
      element.classList.toggle("active", element.dataset.tab === this.active);
  }
}

let lastAppId = 0;

export class Application {
  static get defaultOptions() {
    return { id: "", title: "", classes: [], template: null, width: null, height: null, tabs: [], scrollY: [] };
  }

  appId = ++lastAppId;
  #frame = null;
  #queue = new Semaphore(1);

  constructor(options = {}) {
    this.options = mergeObject(this.constructor.defaultOptions, options);
    this.position = { width: this.options.width, height: this.options.height };
    this._tabs = this.options.tabs.map((config) => new Tabs(config));
  }

  get id() {
    return this.options.id || `app-${this.appId}`;
  }

  get title() {
    return game.i18n.localize(this.options.title);
  }

  get template() {
    return this.options.template;
  }

  get element() {
    return $(this.#frame);
  }

  get rendered() {
    return this.#frame !== null;
  }

  getData() {
    return {};
  }

  activateListeners() {}

  _activateCoreListeners(html) {
    for (const tabs of this._tabs) tabs.bind(html[0]);
  }

  activateTab(name) {
    this._tabs[0].activate(name);
  }

  _getHeaderButtons() {
    const buttons = [{ label: "Close", class: "close", icon: "fa-solid fa-xmark", onclick: () => this.close() }];
    this.#callHooks((name) => `get${name}HeaderButtons`, buttons);
    return buttons;
  }

  #callHooks(hookFor, ...args) {
    for (const { name } of classChain(this.constructor)) if (name) Hooks.callAll(hookFor(name), this, ...args);
  }

  /** Returns at once: it cannot be awaited. */
  render(force = false, options = {}) {
    if (hasDom()) void tracked(() => this.#queue.add(() => this._render(force, options)));
    else if (force) standIn.opened.push(this);
    return this;
  }

  async _render(force, options) {
    const isFirst = !this.#frame;
    if (isFirst && !force) return;
    const data = await this.getData(this.options);
    const inner = $([parseHTML(await renderTemplate(this.template, data))].flat()[0]);
    if (isFirst) this.#frame = document.body.appendChild(this.#buildFrame());

    const scrolled = () => this.options.scrollY.flatMap((selector) => [...this.element.find(selector)]);
    const scrollTops = scrolled().map((element) => element.scrollTop);
    this.#frame.querySelector(".window-content").replaceChildren(...inner);
    this.#frame.querySelector(".window-title").textContent = this.title;
    ui.windows[this.appId] = this;
    this._activateCoreListeners(inner);
    this.activateListeners(inner);
    scrolled().forEach((element, index) => (element.scrollTop = scrollTops[index] ?? 0));
    this.setPosition(isFirst ? { left: options.left, top: options.top } : {});
    if (force) this.bringToTop();
    // The first render passes the whole window, and later ones only what is inside it.
    this.#callHooks((name) => `render${name}`, isFirst ? this.element : inner, data);
  }

  #buildFrame() {
    const frame = parseHTML(`
      <div id="${escapeHTML(this.id)}" class="app window-app themed theme-light ${this.options.classes.join(" ")}"
        data-appid="${this.appId}">
        <header class="window-header flexrow"><h4 class="window-title"></h4></header>
        <section class="window-content"></section>
      </div>`);
    const header = frame.firstElementChild;
    for (const button of this._getHeaderButtons()) {
      const label = game.i18n.localize(button.label);
      const link = `<a class="header-button control ${button.class}"><i class="${button.icon}"></i>${label}</a>`;
      header.appendChild(parseHTML(link)).addEventListener("click", (event) => button.onclick(event));
    }
    const bounds = () => frame.getBoundingClientRect();
    onDrag(header, bounds, ({ left, top }, x, y) => this.setPosition({ left: left + x, top: top + y }));
    frame.addEventListener("pointerdown", () => this.bringToTop());
    return frame;
  }

  setPosition(position = {}) {
    Object.assign(this.position, position);
    if (this.#frame) this.position = place(this.#frame, this.position);
    return this.position;
  }

  bringToTop() {
    raise(this.#frame);
  }

  async close() {
    if (!this.#frame) return;
    this.#callHooks((name) => `close${name}`, this.element);
    this.#frame.remove();
    this.#frame = null;
    delete ui.windows[this.appId];
  }
}

export class FormApplication extends Application {
  static get defaultOptions() {
    return { ...super.defaultOptions, editable: true, submitOnChange: false, closeOnSubmit: true };
  }

  form = null;

  constructor(object = {}, options = {}) {
    super(options);
    this.object = object;
  }

  get isEditable() {
    return this.options.editable;
  }

  _activateCoreListeners(html) {
    super._activateCoreListeners(html);
    this.form = html[0].closest("form") ?? html.find("form")[0];
    if (!this.isEditable) for (const field of this.form.elements) field.disabled = true;
    this.form.addEventListener("submit", (event) => void this._onSubmit(event));
    if (this.options.submitOnChange) this.form.addEventListener("change", (event) => void this._onSubmit(event));
  }

  async _onSubmit(event) {
    event.preventDefault();
    if (!this.isEditable) return;
    await this._updateObject(event, new FormDataExtended(this.form).object);
    if (this.options.closeOnSubmit) await this.close();
  }
}

export class DocumentSheet extends FormApplication {
  get document() {
    return this.object;
  }

  get id() {
    return `${this.constructor.name}-${this.document.uuid.replaceAll(".", "-")}`;
  }

  get title() {
    return this.document.name;
  }

  get isEditable() {
    return this.options.editable && this.document.isOwner;
  }

  getData() {
    const { document, isEditable: editable, options, title } = this;
    const { isOwner: owner, limited } = document;
    const cssClass = editable ? "editable" : "locked";
    return { cssClass, editable, document, data: document.toObject(false), limited, options, owner, title };
  }

  async _render(force, options) {
    if (!this.document.visible) return void ui.notifications.warn("You do not have permission to view this sheet.");
    await super._render(force, options);
    if (this.rendered) this.document.apps[this.appId] = this;
  }

  async close(options) {
    delete this.document.apps[this.appId];
    await super.close(options);
  }

  _updateObject(event, formData) {
    return this.document.update(formData);
  }
}

export class ActorSheet extends DocumentSheet {
  static get defaultOptions() {
    const own = { classes: ["sheet"], width: 800, height: 720, submitOnChange: true, closeOnSubmit: false };
    return { ...super.defaultOptions, ...own };
  }

  get actor() {
    return this.object;
  }

  get token() {
    return this.object.token;
  }

  getData(options) {
    const context = super.getData(options);
    return { ...context, actor: this.actor, items: context.data.items, effects: context.data.effects };
  }
}
