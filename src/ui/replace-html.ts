import morphdom from "morphdom";

/** Its text stays selected until it is edited, so that a click and "+5" do not give "27+5". */
export const POOL_FIELD = "[data-unslotted-action=pool]";

const isTextField = (element: Element): element is HTMLInputElement =>
  element.matches("input:is([type=text], [type=number], [type=search])");

export const isEdited = (field: HTMLInputElement): boolean => field.value !== field.defaultValue;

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
