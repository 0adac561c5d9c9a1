const TARGETS = "[data-tooltip], [data-tooltip-text]";

/** As in Foundry, `data-tooltip` is a string's key or HTML, `data-tooltip-text` is text, and both can be left empty. */
export function showTooltips() {
  const tooltip = document.body.appendChild(Object.assign(document.createElement("aside"), { id: "tooltip" }));
  tooltip.hidden = true;
  document.addEventListener("pointerdown", () => (tooltip.hidden = true));
  document.addEventListener("pointerover", (event) => {
    const target = event.target.closest(TARGETS);
    tooltip.hidden = !target;
    if (!target) return;
    const { tooltip: html, tooltipText: text } = target.dataset;
    if (html) tooltip.innerHTML = game.i18n.localize(html);
    else tooltip.textContent = text || target.ariaLabel;
    tooltip.hidden = !tooltip.textContent;
    const { left, width, bottom } = target.getBoundingClientRect();
    const x = Math.clamp(left + (width - tooltip.offsetWidth) / 2, 4, innerWidth - tooltip.offsetWidth - 4);
    Object.assign(tooltip.style, {
      left: `${x}px`,
      top: `${Math.min(bottom + 6, innerHeight - tooltip.offsetHeight)}px`,
    });
  });
}
