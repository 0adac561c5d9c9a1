/** Views that keep themselves current and handle their own controls, inside a sheet or a card that is not ours. */
import morphdom from "morphdom";
import { reportError } from "../foundry/notify";
import { holdKeyboard } from "./keyboard";

const TAG = "unslotted-view";

/** Its text stays selected until it is edited, so that a click and "+5" do not give "27+5". */
const POOL_FIELD = "[data-unslotted-action=pool]";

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

const isTextField = (element: Element): element is HTMLInputElement =>
  element.matches("input:is([type=text], [type=number], [type=search])");

const isEdited = (field: HTMLInputElement): boolean => field.value !== field.defaultValue;

/** Carries over what the user has done to an element, and says whether it needs updating. */
function keepUserState(current: HTMLElement, next: HTMLElement): boolean {
  if (current.tagName === "DETAILS") next.toggleAttribute("open", current.hasAttribute("open"));
  if (current.ariaBusy === "true") next.ariaBusy = "true";
  if (current !== current.ownerDocument.activeElement) return true;
  next.toggleAttribute("data-keyboard-focus", current.hasAttribute("data-keyboard-focus"));
  if (isTextField(current) && isTextField(next) && isEdited(current)) next.value = current.value;
  return true;
}

const lastHtml = new WeakMap<HTMLElement, string>();

/**
 * Changes only what differs, so that focus, half-typed text, scrolling and open folds stay, and says whether anything
 * did. A control with a `data-keep` name, unique in the element, stays itself even when it moves.
 */
export function replaceHtml(element: HTMLElement, html: string): boolean {
  if (lastHtml.get(element) === html) return false;
  if (lastHtml.has(element)) {
    const next = element.ownerDocument.createElement(element.tagName === "TR" ? "tr" : "div");
    next.innerHTML = html;
    const focused = element.ownerDocument.activeElement;
    const pool = focused?.matches(POOL_FIELD) && isTextField(focused) && !isEdited(focused) ? focused : undefined;
    morphdom(element, next, {
      childrenOnly: true,
      getNodeKey: (node) => (node as Partial<HTMLElement>).dataset?.keep,
      onBeforeElUpdated: keepUserState,
    });
    if (pool && element.contains(pool)) pool.select();
  } else element.innerHTML = html;
  lastHtml.set(element, html);
  return true;
}

export type Handlers = Record<string, (control: HTMLElement & { value: string }) => unknown>;

const CONTROL = ":is([data-unslotted-action], [data-us])";

const bound = new WeakSet<HTMLElement>();

/** The button whose click is being handled, if that click was the second of a double click. */
let doubleClicked: EventTarget | undefined;

/**
 * Sends clicks on buttons, and changes of fields, to the handler that their `data-unslotted-action` names. The events
 * stop here: the sheet or card around us has handlers of its own, and would submit its form.
 */
export function bindActions(element: HTMLElement, handlers: Handlers): void {
  if (bound.has(element)) return;
  bound.add(element);
  holdKeyboard(element);
  const run = (event: Event, selector: string) => {
    const control = (event.target as HTMLElement).closest<HTMLInputElement>(selector);
    const handler = control && handlers[control.dataset.unslottedAction ?? control.dataset.us ?? ""];
    if (!handler) return;
    event.stopPropagation();
    if (event.type !== "change") event.preventDefault();
    doubleClicked = (event as UIEvent).detail > 1 ? control : undefined;
    Promise.resolve(handler(control)).catch(reportError);
    doubleClicked = undefined;
  };
  element.addEventListener("click", (event) => run(event, `button${CONTROL}`));
  element.addEventListener("change", (event) => run(event, CONTROL));
  // Enter in a field would submit the form around us.
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter") run(event, `input:is([type=text], [type=number])${CONTROL}:not([data-submits])`);
  });
  element.addEventListener("focusin", ({ target }) => {
    if ((target as HTMLElement).matches(POOL_FIELD)) (target as HTMLInputElement).select();
  });
}

/** Does a button's work once for a double click, and not again while it is under way. */
export async function once(button: HTMLElement, work: () => Promise<unknown>): Promise<void> {
  if (button === doubleClicked || button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    await work();
  } finally {
    button.ariaBusy = null;
  }
}
