import { escapeHTML } from "../utils.js";
import { parseHTML } from "./html.js";

export class ContextMenu {
  static get implementation() {
    return ContextMenu;
  }

  constructor(container, selector, menuItems, { eventName = "contextmenu", onOpen } = {}) {
    this.menuItems = menuItems;
    container.addEventListener(eventName, (event) => {
      const target = event.target.closest(selector);
      if (!target) return;
      event.preventDefault();
      event.stopPropagation();
      ui.context?.close();
      ui.context = this;
      onOpen?.(target);
      this.#open(target);
    });
  }

  #open(target) {
    const applies = ({ condition = true }) => (typeof condition === "function" ? condition(target) : condition);
    this.element = parseHTML('<nav id="context-menu"><menu class="context-items"></menu></nav>');
    for (const { name, icon = "", callback } of this.menuItems.filter(applies)) {
      const item = parseHTML(
        `<li class="context-item">${icon}<span>${escapeHTML(game.i18n.localize(name))}</span></li>`,
      );
      this.element.firstElementChild.appendChild(item).addEventListener("click", () => callback(target));
    }
    const { left, bottom } = target.getBoundingClientRect();
    Object.assign(this.element.style, { left: `${left}px`, top: `${bottom}px` });
    document.body.append(this.element);
    document.addEventListener("click", () => this.close(), { once: true });
  }

  close() {
    this.element?.remove();
  }
}
