import { expect } from "vitest";
import { setUpCaster } from "../../support/browser.js";

export const LAPTOP = { width: 1280, height: 720 };

export const BOOK = [
  { name: "Sleep", level: 1, time: "1", school: "Enchantment" },
  { name: "Web", level: 2, time: "2", school: "Evocation", prepared: false },
  { name: "Fireball", level: 3, time: "3", school: "Evocation", notes: { formula: "(@level)d6" } },
  { name: "Cloudkill", level: 5, time: "5", school: "Evocation" },
];

/** A wizard with `BOOK`, whose player has a laptop. Under Mana, at level 5, it has 36. */
export const setUpOnLaptop = (options) =>
  setUpCaster({ generation: 14, shell: false, viewport: LAPTOP, spells: BOOK, ...options });

export const openDialog = (user, spell) =>
  user.run((actor, spell) => void game.modules.get("unslotted").api.cast(actor, spell, {}, { dialog: true }), spell);

export async function closeDialog(user) {
  await user.click(user.dialog.locator("[data-action=close]"));
  await expect.poll(() => user.page.locator("dialog").count()).toBe(0);
}

export const wordsIn = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();

export async function expectOnScreen(locator) {
  const bottom = async () => {
    const { y, height } = await locator.boundingBox();
    return y < 0 ? Infinity : Math.floor(y + height);
  };
  await expect.poll(bottom).toBeLessThanOrEqual(LAPTOP.height);
}
