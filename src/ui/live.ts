/** Views that keep themselves current, inside a sheet or a card that is not ours. */
import { reportError } from "../foundry/notify";

const TAG = "unslotted-view";

/** `actorChanged` is false when only the clock or the rules have changed since the last call. */
type Draw = (actorChanged: boolean) => unknown;

/** Listens for changes only while it is on a page, so nothing has to be cleaned up when its sheet or card goes. */
export class LiveElement extends HTMLElement {
  #actors: readonly Actor[] = [];
  #draw?: Draw;
  #hook?: number;
  #pending?: { actorChanged: boolean };

  /** Calls `draw` whenever one of the actors, the clock or the rules change. */
  static create(className: string, actors: readonly Actor[], draw: Draw): LiveElement {
    if (!customElements.get(TAG)) customElements.define(TAG, LiveElement);
    const element = document.createElement(TAG) as LiveElement;
    element.className = className;
    element.#actors = actors;
    element.#draw = draw;
    return element;
  }

  connectedCallback(): void {
    if (!this.#draw) return;
    this.#hook ??= Hooks.on("unslotted.change", (actor) => {
      if (!actor || this.#actors.includes(actor)) this.#schedule(!!actor);
    });
    // Something may have changed while it was off the page.
    this.#schedule(true);
  }

  disconnectedCallback(): void {
    if (this.#hook !== undefined) Hooks.off("unslotted.change", this.#hook);
    this.#hook = undefined;
  }

  /** For a view that can never change again. */
  stop(): void {
    this.#draw = undefined;
    this.disconnectedCallback();
  }

  /** A burst of changes costs one draw. */
  #schedule(actorChanged: boolean): void {
    if (this.#pending) {
      this.#pending.actorChanged ||= actorChanged;
      return;
    }
    const pending = (this.#pending = { actorChanged });
    Promise.resolve()
      .then(() => {
        this.#pending = undefined;
        return this.#draw?.(pending.actorChanged);
      })
      .catch(reportError);
  }
}

/** Calls `draw` at every change, for as long as someone else's element is on a page. */
export function subscribe(element: HTMLElement, actor: Actor, draw: Draw): void {
  element.append(Object.assign(LiveElement.create("", [actor], draw), { hidden: true }));
}
