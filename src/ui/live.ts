import { reportError } from "../foundry/notify";
import { holdKeyboard } from "./keyboard";

/** Views that keep themselves current, whatever window they are in. */

interface LiveView {
  element: HTMLElement;
  actor: Actor;
  draw: () => unknown;
  /** When it was first found off the page. */
  detachedAt?: number;
  due?: boolean;
}

/** A view is often built a moment before it is put on the page, and is off it while its sheet redraws. */
const GRACE_MS = 5000;

const views = new Map<HTMLElement, LiveView>();

Hooks.on("unslotted.change", (changed) => {
  for (const view of views.values()) {
    view.detachedAt = view.element.isConnected ? undefined : (view.detachedAt ?? Date.now());
    if (view.detachedAt && Date.now() - view.detachedAt > GRACE_MS) views.delete(view.element);
    else if (!view.due && (!changed || changed === view.actor)) {
      view.due = true;
      queueMicrotask(() => {
        view.due = false;
        view.draw();
      });
    }
  }
});

/** Draws again whenever the actor, the clock or the rules change, for as long as the element is on a page. */
export function subscribe(element: HTMLElement, actor: Actor, draw: () => unknown): void {
  views.set(element, { element, actor, draw });
}

export const unsubscribe = (element: HTMLElement): boolean => views.delete(element);

const drawn = new WeakMap<HTMLElement, string>();

/**
 * Replaces an element's content unless it is the same, and says whether it did. What has a `data-keep` name keeps its
 * focus, its half-typed text and whether it is folded.
 */
export function replaceHtml(element: HTMLElement, html: string): boolean {
  if (drawn.get(element) === html) return false;
  drawn.set(element, html);
  const focused = element.ownerDocument.activeElement;
  const before = new Map(
    [...element.querySelectorAll<HTMLElement>("[data-keep]")].map((each) => [each.dataset.keep, each]),
  );
  const typing = focused?.matches("input[type=text]") ? (focused as HTMLInputElement) : undefined;
  const typed = typing && typing.value !== typing.defaultValue ? typing.value : undefined;
  // Removing a field in mid-edit would otherwise report it as changed.
  if (typing && element.contains(typing)) typing.value = typing.defaultValue;
  element.innerHTML = html;
  for (const each of element.querySelectorAll<HTMLElement>("[data-keep]")) {
    const old = before.get(each.dataset.keep);
    if (old && each.matches("details")) each.toggleAttribute("open", old.hasAttribute("open"));
    if (old !== focused) continue;
    each.focus();
    if (typed !== undefined) (each as HTMLInputElement).value = typed;
    else if (typing) (each as HTMLInputElement).select();
  }
  return true;
}

type Handlers = Record<string, (control: HTMLElement & { value: string }) => unknown>;

const CONTROL = ":is([data-unslotted-action], [data-us])";

const listening = new WeakSet<HTMLElement>();

/**
 * Sends clicks on buttons, and changes of fields, to the handler that their `data-unslotted-action` names. The events stop here:
 * the sheet or card around us has handlers of its own, and would submit its form.
 */
export function bindActions(element: HTMLElement, handlers: Handlers): void {
  if (listening.has(element)) return;
  listening.add(element);
  holdKeyboard(element);
  const run = (event: Event, selector: string) => {
    const control = (event.target as HTMLElement).closest<HTMLInputElement>(selector);
    const handler = control && handlers[control.dataset.unslottedAction ?? control.dataset.us ?? ""];
    if (!handler) return;
    event.stopPropagation();
    if (event.type !== "change") event.preventDefault();
    Promise.resolve(handler(control)).catch(reportError);
  };
  element.addEventListener("click", (event) => run(event, `button${CONTROL}`));
  element.addEventListener("change", (event) => run(event, CONTROL));
  // A click and "+5" must not give "27+5".
  element.addEventListener("focusin", ({ target }) => {
    if ((target as HTMLElement).matches("[data-unslotted-action=pool]")) (target as HTMLInputElement).select();
  });
  // Text that `paint` has put back makes no change event.
  element.addEventListener("focusout", (event) => run(event, "[data-unslotted-action=pool]"));
  // Enter in a field would submit the form around us.
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter") run(event, `input[type=text]${CONTROL}`);
  });
}

/** Keeps a button down while its work is under way, so that a double click acts once. */
export async function once(button: HTMLElement, work: () => Promise<unknown>): Promise<void> {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    await work();
  } finally {
    button.ariaBusy = null;
  }
}
