import { escapeHTML } from "../utils.js";
import { onDrag, parseHTML } from "./html.js";

/** Fills an ApplicationV2's element with the window's furniture, and returns the pieces. */
export function buildFrame(app, element) {
  const { contentTag, contentClasses, resizable } = app.options.window;
  element.innerHTML = `
    <header class="window-header">
      <i class="window-icon hidden" inert></i>
      <h1 class="window-title"></h1>
      <button type="button" class="header-control icon fa-solid fa-ellipsis-vertical" data-action="toggleControls"
        aria-label="Toggle Controls"></button>
      <button type="button" class="header-control icon fa-solid fa-xmark" data-action="close"
        aria-label="Close Window"></button>
    </header>
    <menu class="controls-dropdown"></menu>
    <${contentTag} class="window-content ${contentClasses.join(" ")}"></${contentTag}>
    ${resizable ? '<div class="window-resize-handle"></div>' : ""}`;
  const [header, controlsDropdown, content, resize] = element.children;
  const [icon, title, controls, close] = header.children;

  const bounds = () => element.getBoundingClientRect();
  onDrag(header, bounds, ({ left, top }, x, y) => app.setPosition({ left: left + x, top: top + y }));
  if (resize)
    onDrag(resize, bounds, ({ width, height }, x, y) => app.setPosition({ width: width + x, height: height + y }));
  controlsDropdown.addEventListener("click", () => app.toggleControls(false));
  return { header, icon, title, controls, close, controlsDropdown, content, resize };
}

export function headerControl({ icon, label, action, onClick }) {
  const item = parseHTML(`
    <li class="header-control" data-action="${escapeHTML(action)}">
      <button type="button" class="control">
        <i class="control-icon fa-fw ${escapeHTML(icon)}" inert></i>
        <span class="control-label">${escapeHTML(game.i18n.localize(label))}</span>
      </button>
    </li>`);
  if (onClick) item.addEventListener("click", onClick);
  return item;
}
