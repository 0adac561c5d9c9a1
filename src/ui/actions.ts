/** Handles our controls inside a sheet or a card that is not ours, where ApplicationV2's `actions` do not reach. */
import { reportError } from "../foundry/notify";
import { holdKeyboard } from "./keyboard";
import { isEdited, POOL_FIELD } from "./replace-html";

export type Handlers = Record<string, (control: HTMLElement & { value: string }) => unknown>;

const CONTROL = "[data-unslotted-action]";
const TEXT_FIELD = `input[type=text]${CONTROL}:not([data-submits])`;

const bound = new WeakSet<HTMLElement>();

/** The button whose click is being handled, if that click was the second of a double click. */
let doubleClicked: EventTarget | undefined;

/**
 * Calls `commit` once for each edit of a text field, when the user presses Enter or leaves it. A sheet that redraws
 * takes our view off the page for a moment, which makes the browser report half-typed text as a change, and then
 * report no change for it later.
 */
function onTextCommitted(element: HTMLElement, commit: (field: HTMLInputElement) => void): void {
  const committed = new WeakSet<Element>();
  const fieldOf = ({ target }: Event) => (target as HTMLElement).closest<HTMLInputElement>(TEXT_FIELD);
  const send = (field: HTMLInputElement) => {
    committed.add(field);
    if (isEdited(field)) commit(field);
  };
  const sendIfLeft = (event: Event) => {
    const field = fieldOf(event);
    if (!field) return;
    if (event.type === "change") event.stopPropagation();
    queueMicrotask(() => {
      const hasLeft = field.isConnected && field !== field.ownerDocument.activeElement;
      if (hasLeft && (event.type === "change" || !committed.has(field))) send(field);
    });
  };
  element.addEventListener("input", ({ target }) => committed.delete(target as Element));
  element.addEventListener("change", sendIfLeft);
  element.addEventListener("focusout", sendIfLeft);
  element.addEventListener("keydown", (event) => {
    const field = event.key === "Enter" && !event.isComposing && fieldOf(event);
    if (!field) return;
    event.preventDefault();
    send(field);
  });
}

/**
 * Sends clicks on buttons, and changes of fields, to the handler that their `data-unslotted-action` names. The events
 * stop here: the sheet or card around us has handlers of its own, and would submit its form. Enter submits that form
 * only from a field marked `data-submits`.
 */
export function bindActions(element: HTMLElement, handlers: Handlers): void {
  if (bound.has(element)) return;
  bound.add(element);
  holdKeyboard(element);
  const handlerOf = (control: HTMLElement) => handlers[control.dataset.unslottedAction ?? ""];
  const call = (control: HTMLInputElement) => void Promise.resolve(handlerOf(control)?.(control)).catch(reportError);
  const run = (event: Event, selector: string) => {
    const control = (event.target as HTMLElement).closest<HTMLInputElement>(selector);
    if (!control || !handlerOf(control)) return;
    if (event.type !== "keydown" || !control.hasAttribute("data-submits")) {
      event.stopPropagation();
      event.preventDefault();
    }
    doubleClicked = (event as UIEvent).detail > 1 ? control : undefined;
    call(control);
    doubleClicked = undefined;
  };
  element.addEventListener("click", (event) => run(event, `button${CONTROL}`));
  element.addEventListener("change", (event) => {
    if (!(event.target as HTMLElement).matches(TEXT_FIELD)) run(event, CONTROL);
  });
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter") run(event, `input[type=number]${CONTROL}, input[type=text][data-submits]`);
  });
  onTextCommitted(element, call);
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
