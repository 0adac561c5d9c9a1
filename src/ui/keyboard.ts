/**
 * Foundry runs its own key bindings, Tab and Space among them, unless the focus is in a field, on a form's button, or
 * on an element marked `data-keyboard-focus`. Whatever is reached by keyboard inside this element gets that mark. What
 * is clicked does not, so that hotkeys go on working for those who use a mouse.
 */
export function holdKeyboard(element: HTMLElement): void {
  element.addEventListener("focusin", ({ target }) => {
    const focused = target as HTMLElement;
    focused.toggleAttribute("data-keyboard-focus", focused.matches(":focus-visible"));
  });
}
