import { deprecated, isV14 } from "../stand-in.js";
import { escapeHTML } from "../utils.js";
import { parseHTML } from "./html.js";

/** An entry in v14's words, which v13 does not know. */
function inV14Words({ icon = "", name, condition, callback, ...entry }) {
  const old = { icon, label: name, visible: condition ?? true, onClick: (event, target) => callback(target) };
  if (!isV14()) return old;
  if (!entry.label) deprecated("ContextMenuEntry#name and #callback", "label and onClick");
  return { ...old, ...entry };
}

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
    const applies = ({ visible }) => (typeof visible === "function" ? visible(target) : visible);
    this.element = parseHTML('<nav id="context-menu"><menu class="context-items"></menu></nav>');
    for (const { label, icon, onClick } of this.menuItems.map(inV14Words).filter(applies)) {
      const item = parseHTML(
        `<li class="context-item">${icon}<span>${escapeHTML(game.i18n.localize(label))}</span></li>`,
      );
      this.element.firstElementChild.appendChild(item).addEventListener("click", (event) => onClick(event, target));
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
