import { deepClone } from "../../common/objects.js";
import { loadTemplates, renderTemplate } from "./handlebars.js";
import { parseHTML } from "./html.js";

const within = (element, selector) => (selector ? element.querySelector(selector) : element);

export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    static PARTS = {};

    #descriptors = {};
    #parts = {};

    get parts() {
      return this.#parts;
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    _configureRenderParts() {
      return deepClone(this.constructor.PARTS);
    }

    async _preRender(context, options) {
      await super._preRender(context, options);
      await loadTemplates(options.parts.flatMap((id) => this.#descriptors[id]?.templates ?? []));
    }

    /** Every part is handed the same context object. */
    async _preparePartContext(partId, context) {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const id of options.parts) {
        const part = this.#descriptors[id];
        if (!part) throw new Error(`Part "${id}" is not a supported template part for ${this.constructor.name}`);
        const html = await renderTemplate(part.template, await this._preparePartContext(id, context, options));
        const element = parseHTML(part.root ? `<div>${html}</div>` : html);
        if (Array.isArray(element)) throw new Error(`Template part "${id}" must render a single HTML element.`);
        element.dataset.applicationPart = id;
        if (part.id) element.id = `${this.id}-${part.id}`;
        element.classList.add(...(part.classes ?? []));
        rendered[id] = element;
      }
      return rendered;
    }

    _replaceHTML(result, content, options) {
      for (const [id, rendered] of Object.entries(result)) {
        const { root } = this.#descriptors[id];
        const element = root ? content : rendered;
        const prior = root ? content : content.querySelector(`[data-application-part="${id}"]`);
        const state = {};
        if (prior) this._preSyncPartState(id, rendered, prior, state);
        if (root) content.replaceChildren(...rendered.childNodes);
        else if (prior) prior.replaceWith(element);
        else content.append(element);
        if (prior) this._syncPartState(id, element, prior, state);
        this._attachPartListeners(id, element, options);
        this.#parts[id] = element;
      }
    }

    /** Focus comes back only to an element that has an id or a name. */
    _preSyncPartState(partId, newElement, priorElement, state) {
      const focused = priorElement.querySelector(":focus");
      if (focused?.id) state.focus = `[id="${focused.id}"]`;
      else if (focused?.name) state.focus = `${focused.tagName}[name="${focused.name}"]`;
      state.scrollPositions = (this.#descriptors[partId].scrollable ?? []).flatMap((selector) => {
        const prior = within(priorElement, selector);
        return prior ? [[selector, prior.scrollTop, prior.scrollLeft]] : [];
      });
    }

    _syncPartState(partId, newElement, priorElement, state) {
      if (state.focus) newElement.querySelector(state.focus)?.focus();
      for (const [selector, scrollTop, scrollLeft] of state.scrollPositions)
        Object.assign(within(newElement, selector) ?? {}, { scrollTop, scrollLeft });
    }

    _attachPartListeners(partId, element) {
      for (const [selector, config] of Object.entries(this.#descriptors[partId].forms ?? {})) {
        const form = element.matches(selector) ? element : element.querySelector(selector);
        form.addEventListener("submit", (event) => void this._onSubmitForm(config, event));
        form.addEventListener("change", (event) => this._onChangeForm(config, event));
      }
    }

    _tearDown(options) {
      super._tearDown(options);
      this.#parts = {};
    }
  };
