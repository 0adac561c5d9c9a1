import { parseHTML } from "./html.js";

/** The little of jQuery that first-generation sheets use. As with jQuery, it is a list and not an element. */
class Query {
  constructor(elements) {
    Object.assign(this, elements, { length: elements.length });
  }

  get jquery() {
    return "stand-in";
  }

  [Symbol.iterator]() {
    return Array.prototype.values.call(this);
  }

  #collect(related) {
    return new Query([...new Set([...this].flatMap(related))]);
  }

  get(index) {
    return this[index];
  }

  each(visit) {
    [...this].forEach((element, index) => visit.call(element, index, element));
    return this;
  }

  find(selector) {
    return this.#collect((element) => [...element.querySelectorAll(selector)]);
  }

  closest(selector) {
    return this.#collect((element) => element.closest(selector) ?? []);
  }

  parents(selector = "*") {
    const above = (element) => {
      const parent = element.parentElement?.closest(selector);
      return parent ? [parent, ...above(parent)] : [];
    };
    return this.#collect(above);
  }

  on(type, ...args) {
    const handler = args.pop();
    const [selector] = args;
    return this.each((index, element) =>
      element.addEventListener(type, (event) => {
        const target = selector ? event.target.closest(selector) : element;
        if (!target) return;
        Object.defineProperty(event, "currentTarget", { value: target, configurable: true });
        handler.call(target, event);
        delete event.currentTarget;
      }),
    );
  }

  click(handler) {
    return this.on("click", handler);
  }

  change(handler) {
    return this.on("change", handler);
  }

  data(key) {
    return this[0]?.dataset[key.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())];
  }

  val() {
    return this[0]?.value;
  }

  append(content) {
    this[0]?.append(...$(content));
    return this;
  }
}

export function $(target) {
  if (target instanceof Query) return target;
  if (typeof target !== "string") return new Query(target ? [target] : []);
  return new Query(target.trim().startsWith("<") ? [parseHTML(target)].flat() : [...document.querySelectorAll(target)]);
}
