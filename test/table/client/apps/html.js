/** The elements at the top of some HTML: one element if there is one, else a list. */
export function parseHTML(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const elements = [...document.importNode(holder.content, true).children];
  return elements.length === 1 ? elements[0] : elements;
}

/** Lets the user drag a window by a handle. `move` gets how far the pointer is from where it started. */
export function onDrag(handle, start, move) {
  handle.addEventListener("pointerdown", (down) => {
    if (down.button || down.target.closest("button, a, input")) return;
    const from = start();
    const follow = (event) => move(from, event.clientX - down.clientX, event.clientY - down.clientY);
    document.addEventListener("pointermove", follow);
    document.addEventListener("pointerup", () => document.removeEventListener("pointermove", follow), { once: true });
  });
}

let topmost = 100;

export const raise = (element) => (element.style.zIndex = ++topmost);

/** Sizes a window and keeps it on the screen, centred unless it has been placed. Returns where it is. */
export function place(element, position) {
  const { width, height } = position;
  for (const [side, size] of Object.entries({ width, height }))
    element.style[side] = typeof size === "number" ? `${size}px` : "";
  const fit = (wanted, spare) => Math.clamp(wanted ?? spare / 2, 0, Math.max(spare, 0));
  const left = fit(position.left, window.innerWidth - element.offsetWidth);
  const top = fit(position.top, window.innerHeight - element.offsetHeight);
  Object.assign(element.style, { left: `${left}px`, top: `${top}px` });
  return { ...position, left, top };
}
