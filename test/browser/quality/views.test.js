/** Set SCREENSHOTS=1 to keep a picture of each view, in both themes, in dist/screenshots/views. */
import { expect, it } from "vitest";
import { TOURS } from "./views.js";

/** Ours are the elements with a class of ours, and what is inside them. */
const OURS = '[class*="unslotted"]';

/** Runs in the page. Lists what in a view is wider than the room that it has, or is a name taken for markup. */
function flaws(selector, ours) {
  const view = document.querySelector(selector);
  const spills = [...view.querySelectorAll(`${ours} :not(svg *)`)].filter((each) => {
    const [own, around] = [each, each.parentElement].map((element) => element.getBoundingClientRect());
    const inFlow = each.checkVisibility() && getComputedStyle(each).position === "static";
    return inFlow && around.width > 0 && own.right > around.right + 1;
  });
  const injected = [...view.querySelectorAll(`${ours} .injected`)];
  return [...spills, ...injected].map((each) => each.outerHTML.slice(0, 160));
}

/** Runs in the page. Lists the elements that are not ours, and that our styles match all the same. */
function trespasses(ours) {
  const selectorsIn = (rules, parent) =>
    [...rules].flatMap((rule) => {
      if (!(rule instanceof CSSStyleRule)) return selectorsIn(rule.cssRules ?? [], parent);
      const selector = parent ? rule.selectorText.replaceAll("&", `:is(${parent})`) : rule.selectorText;
      return [selector, ...selectorsIn(rule.cssRules, selector)];
    });
  const sheetsIn = (sheet) => [
    sheet,
    ...[...sheet.cssRules].flatMap(({ styleSheet }) => (styleSheet ? sheetsIn(styleSheet) : [])),
  ];
  const sheet = [...document.styleSheets].flatMap(sheetsIn).find(({ href }) => href?.endsWith("/unslotted.css"));
  // We also restyle slot trackers that we have marked idle, and dnd5e's usage dialog while our panel is in it.
  const marked = `${ours}, [data-unslotted-idle], .activity-usage:has(.unslotted-cast)`;
  return selectorsIn(sheet.cssRules).filter((selector) => {
    const matched = [...document.querySelectorAll(selector.replace(/::[\w-]+/g, ""))];
    // A spell's name is dimmed beside our "Closed" tag.
    if (selector.includes(":has(> .unslotted-tag.is-closed) >")) return false;
    return !selector.includes("unslotted") || matched.some((element) => !element.closest(marked));
  });
}

/**
 * Runs in the page, after a key press. Lists what takes the focus and leaves the keys to Foundry, whose binding of Tab
 * would strand the user there. The rule is that of `KeyboardManager#hasFocus`.
 */
function keyboardTraps(own) {
  const stops = [...document.querySelectorAll(`:is(${own}) :is(button, summary, a[href], [tabindex="0"])`)];
  const isTrap = (stop) => {
    stop.focus({ preventScroll: true });
    return stop === document.activeElement && !stop.form && !("keyboardFocus" in stop.dataset);
  };
  // A window's header is Foundry's own.
  return stops
    .filter((stop) => !stop.closest(".window-header") && isTrap(stop))
    .map((stop) => stop.outerHTML.slice(0, 160));
}

it.each(Object.entries(TOURS))(
  "%s: accessible in both themes, with names kept as text and styles kept to ourselves",
  async (_title, tour) => {
    await tour(async (client, name, selector) => {
      const view = client.page.locator(selector);
      await view.waitFor();
      const own = `:is(${selector}):is(${OURS}), :is(${selector}) ${OURS}`;
      for (const theme of ["light", "dark"]) {
        await client.setTheme(theme);
        if (process.env.SCREENSHOTS) await client.screenshot(`views/${name}-${theme}`, view);
        expect.soft(await client.axe(own), `axe: ${name}, ${theme}`).toEqual([]);
      }
      expect.soft(await client.evaluate(flaws, selector, OURS), `layout: ${name}`).toEqual([]);
      expect.soft(await client.evaluate(trespasses, OURS), `styles: ${name}`).toEqual([]);
      await client.page.keyboard.press("F2");
      expect.soft(await client.evaluate(keyboardTraps, own), `keyboard: ${name}`).toEqual([]);
    });
  },
  180_000,
);
