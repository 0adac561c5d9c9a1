/** Shows a new value in an input, unless the user is in the middle of typing another. */
export function showValue(input: HTMLInputElement, value: string): void {
  if (input.defaultValue === value) return;
  const untouched = input.value === input.defaultValue;
  input.defaultValue = value;
  if (!untouched) return;
  input.value = value;
  if (input.matches(":focus")) input.select();
}

function patchAttributes(shown: Element, fresh: Element): void {
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
}

/** Makes what is on the page match a fresh drawing of it, in place, so that focus, ticks and typing survive. */
export function patch(shown: ChildNode, fresh: ChildNode): void {
  if (shown.nodeName !== fresh.nodeName) return shown.replaceWith(fresh);
  if (!(shown instanceof Element && fresh instanceof Element)) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  if (shown instanceof HTMLInputElement) showValue(shown, (fresh as HTMLInputElement).defaultValue);
  patchAttributes(shown, fresh);
  const [old, wanted] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const extra of old.slice(wanted.length)) extra.remove();
  for (const [index, child] of wanted.entries()) {
    const twin = old[index];
    if (twin) patch(twin, child);
    else shown.append(child);
  }
  if (shown instanceof HTMLSelectElement) shown.value = (fresh as HTMLSelectElement).value;
}
