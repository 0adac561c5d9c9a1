import { expect } from "vitest";
import { setUpCaster } from "../../support/browser.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";

/** Windows redraw a moment after a change. */
export const soon = (read) => expect.poll(read, { timeout: 10_000 });

export const setting = (gm, key) => gm.run((_actor, key) => game.settings.get("unslotted", key), key);

/** A GM with the house rules open. `stored` is the world's setting as it is stored, valid or not. */
export async function openEditor({ ruleset = "dmg-points", stored, ...options } = {}) {
  const world = await setUpCaster({
    ruleset: null,
    pages: ["gm"],
    settings: { "unslotted.ruleset": ruleset },
    ...options,
  });
  const { gm } = world;
  if (stored) await gm.run((_actor, rules) => game.settings.set("unslotted", "rules", { format: 1, ...rules }), stored);
  await gm.page.setViewportSize({ width: 1280, height: 720 });
  const editor = await gm.openMenu("houseRules");
  const goTo = (name) => gm.press(name, editor.getByRole("navigation"));
  return {
    ...world,
    editor,
    goTo,
    save: () => gm.press("Save", editor),
    rules: () => setting(gm, "rules"),

    /** Brings an option into view as a GM would: by its page, and by unfolding its group. */
    async reveal(path) {
      const selector = `[data-control="options.${path}"]`;
      const control = editor.locator(selector);
      if (!(await control.count())) await gm.click(editor.locator(`nav [data-id="${path.split(".")[0]}"]`));
      if (!(await control.isVisible())) await editor.locator(`details:has(${selector}) summary`).click();
      return control;
    },
  };
}

/** A level 5 dnd5e wizard with Intelligence 16. */
export const wizard = () =>
  character({ classes: { wizard: 5 }, scores: { int: 16 }, spells: ["Shield", "Fireball", "Haste"] });
