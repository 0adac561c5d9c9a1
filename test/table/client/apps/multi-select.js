import { escapeHTML } from "../utils.js";

/** What `<multi-select>` and `<multi-checkbox>` share. Both read their choices from the options that they start with. */
class AbstractMultiSelectElement extends HTMLElement {
  static formAssociated = true;

  _choices = null;
  _value = new Set();

  get name() {
    return this.getAttribute("name");
  }

  get form() {
    return this.closest("form");
  }

  get disabled() {
    return this.hasAttribute("disabled");
  }

  set disabled(disabled) {
    this.toggleAttribute("disabled", disabled);
    this.#draw();
  }

  get value() {
    this.#initialize();
    return [...this._value];
  }

  set value(values) {
    this.#initialize();
    const unknown = values.find((value) => !this._choices.has(value));
    if (unknown !== undefined) throw new Error(`"${unknown}" is not an option allowed by this multi-select element`);
    this._value = new Set(values);
    this.#draw();
    for (const type of ["input", "change"]) this.dispatchEvent(new Event(type, { bubbles: true }));
  }

  select(value) {
    if (!this.value.includes(value)) this.value = [...this.value, value];
  }

  unselect(value) {
    if (this.value.includes(value)) this.value = this.value.filter((other) => other !== value);
  }

  connectedCallback() {
    this.#initialize();
  }

  #initialize() {
    const options = this._choices ? [] : [...this.querySelectorAll("option")];
    if (!options.length) return;
    this._choices = new Map(options.map((option) => [option.value, option.textContent]));
    this._value = new Set(options.filter((option) => option.hasAttribute("selected")).map(({ value }) => value));
    this.addEventListener("change", (event) => {
      if (event.target === this) return;
      // The form hears of the element's change, and not of its inner input's.
      event.stopImmediatePropagation();
      const { value, checked, type } = event.target;
      if (type === "checkbox" && !checked) this.unselect(value);
      else if (value) this.select(value);
    });
    this.addEventListener("click", ({ target }) => {
      const tag = target.closest(".tag");
      if (tag && !this.disabled) this.unselect(tag.dataset.key);
    });
    this.innerHTML = this._html();
    this.#draw();
  }

  #draw() {
    if (!this._choices) return;
    this._refresh();
    for (const input of this.querySelectorAll("input, select")) input.disabled = this.disabled;
  }

  _each(draw) {
    return [...this._choices].map(([value, label]) => draw(escapeHTML(value), escapeHTML(label))).join("");
  }
}

export class HTMLMultiSelectElement extends AbstractMultiSelectElement {
  static tagName = "multi-select";

  _html() {
    const options = this._each((value, label) => `<option value="${value}">${label}</option>`);
    const name = escapeHTML(this.getAttribute("aria-label") ?? this.name);
    return `<div class="tags input-element-tags"></div><select aria-label="${name}"><option></option>${options}</select>`;
  }

  _refresh() {
    const tag = (value) =>
      `<div class="tag" data-key="${escapeHTML(value)}"><span>${escapeHTML(this._choices.get(value))}</span>` +
      '<a class="remove fa-solid fa-xmark"></a></div>';
    this.querySelector(".tags").innerHTML = [...this._value].map(tag).join("");
    const select = this.querySelector("select");
    select.value = "";
    for (const option of select.options) option.disabled = this._value.has(option.value);
  }
}

export class HTMLMultiCheckboxElement extends AbstractMultiSelectElement {
  static tagName = "multi-checkbox";

  _html() {
    return this._each(
      (value, label) => `<label class="checkbox"><input type="checkbox" value="${value}">${label}</label>`,
    );
  }

  _refresh() {
    for (const box of this.querySelectorAll("input")) box.checked = this._value.has(box.value);
  }
}

export const elements = { HTMLMultiCheckboxElement, HTMLMultiSelectElement };
