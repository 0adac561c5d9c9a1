/** An element that outlives its sheet's renders. Put back after each one, it has the focus and scrolling that it had. */
export class KeptView {
  readonly element = document.createElement("div");

  #focused: HTMLElement | undefined;
  /** By distance from the element, since a render may replace the ancestor that scrolls. */
  readonly #scrollTops = new Map<number, number>();

  /** @param sheet the window's element, which lasts as long as it is open */
  constructor(sheet: HTMLElement) {
    // Read as they happen: measuring just before a render would lay out the whole sheet.
    const onScroll = ({ target }: Event) => {
      const distance = this.#lineage().indexOf(target as HTMLElement);
      if (distance >= 0 && this.element.isConnected) this.#scrollTops.set(distance, (target as HTMLElement).scrollTop);
    };
    sheet.addEventListener("scroll", onScroll, { capture: true, passive: true });
    this.element.addEventListener("focusin", ({ target }) => (this.#focused = target as HTMLElement));
    this.element.addEventListener("focusout", () => {
      // A render that removes the element takes the focus too, and that focus must come back.
      queueMicrotask(() => {
        if (this.element.isConnected && !this.element.matches(":focus-within")) this.#focused = undefined;
      });
    });
  }

  /** Does nothing if the element is still on the page. */
  placeIn(parent: Element, where: "append" | "prepend" = "append"): void {
    if (this.element.isConnected) return;
    parent[where](this.element);
    this.#focused?.focus({ preventScroll: true });
    for (const [distance, each] of this.#lineage().entries()) {
      const top = this.#scrollTops.get(distance);
      if (top) each.scrollTop = top;
    }
  }

  #lineage(): HTMLElement[] {
    const lineage: HTMLElement[] = [];
    for (let each: HTMLElement | null = this.element; each; each = each.parentElement) lineage.push(each);
    return lineage;
  }
}
