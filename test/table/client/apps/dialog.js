import { isPlain } from "../../common/objects.js";
import { hasDom, reportError, standIn } from "../stand-in.js";
import { escapeHTML } from "../utils.js";
import { ApplicationV2 } from "./application.js";
import { FormDataExtended } from "./form-data.js";
import { parseHTML } from "./html.js";

/** Stands for the form of a dialog that is answered by script. */
function scriptedForm(values) {
  const elements = Object.entries(values).map(([name, value]) => {
    return { name, value, valueAsNumber: Number(value), checked: value === true };
  });
  const form = { elements };
  for (const field of [...elements]) elements[field.name] = field;
  return form;
}

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
    window: { minimizable: false },
  };

  _initializeApplicationOptions(options) {
    const merged = super._initializeApplicationOptions(options);
    if (!merged.buttons?.length) throw new Error("You must define at least one entry in config.buttons");
    merged.buttons = Object.fromEntries(merged.buttons.map((button) => [button.action, button]));
    merged.content = merged.content?.innerHTML ?? merged.content ?? "";
    return merged;
  }

  get #defaultButton() {
    const buttons = Object.values(this.options.buttons);
    return buttons.find((button) => button.default) ?? buttons[0];
  }

  /** With no DOM, or with an answer waiting, the script answers in the user's place. */
  async render(...args) {
    if (this.rendered) return super.render(...args);
    standIn.dialogs.push({ title: this.title, content: this.options.content });
    if (standIn.answers.length) await this.#answer(standIn.answers.shift());
    else if (hasDom()) await super.render(...args);
    else {
      reportError(`No answer was scripted for "${this.title}": ${this.options.content}`, "Dialog");
      await this.#answer(null);
    }
    return this;
  }

  async #answer(answer) {
    if (answer !== null) {
      const values = isPlain(answer) ? answer : {};
      const named = typeof answer === "boolean" ? (answer ? "yes" : "no") : answer;
      const action = isPlain(answer) ? (values.action ?? this.#defaultButton.action) : named;
      if (!this.options.buttons[action]) throw new Error(`The dialog "${this.title}" has no button "${action}"`);
      await this._onSubmit({ dataset: { action }, form: scriptedForm(values) }, new Event("submit"));
    }
    this.dispatchEvent(new Event("close"));
  }

  async _renderHTML() {
    const { content } = this.options;
    const form = parseHTML(`
      <form class="dialog-form standard-form" autocomplete="off">
        ${content && `<div class="dialog-content standard-form">${content}</div>`}
        <footer class="form-footer">${this._renderButtons()}</footer>
      </form>`);
    form.addEventListener("submit", (event) => void this._onSubmit(event.submitter, event));
    return form;
  }

  _renderButtons() {
    const draw = (button) => `
      <button type="${button.type ?? "submit"}" data-action="${escapeHTML(button.action)}" class="${button.class ?? ""}"
        ${button === this.#defaultButton ? "autofocus" : ""} ${button.disabled ? "disabled" : ""}>
        ${button.icon ? `<i class="${button.icon}" inert></i>` : ""}
        <span>${escapeHTML(game.i18n.localize(button.label))}</span>
      </button>`;
    return Object.values(this.options.buttons).map(draw).join("");
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      void this.close();
    });
  }

  _onClickAction(event, target) {
    if (target.dataset.action in this.options.buttons) void this._onSubmit(target, event);
  }

  /** A callback that returns nothing leaves the button's action as the result. */
  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons[target.dataset.action];
    const result = (await button.callback?.(event, target, this)) ?? button.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  static wait({ rejectClose = false, close, render, ...config } = {}) {
    return new Promise((resolve, reject) => {
      const submit = async (result, dialog) => {
        await config.submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...config, submit });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      const onClose = (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("The Dialog was closed without a choice being made."));
        else resolve(result ?? null);
      };
      dialog.addEventListener("close", onClose, { once: true });
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...config } = {}) {
    const own = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return this.wait({ ...config, position: { width: 400, ...config.position }, buttons: [...own, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...config } = {}) {
    const own = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ ...config, position: { width: 400, ...config.position }, buttons: [own, ...buttons] });
  }

  static input({ ok, ...config } = {}) {
    const callback = (event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...config, ok: { callback, ...ok } });
  }
}
