import { expect } from "vitest";
import { setUpCaster } from "../../support/browser.js";

/** A user's controls, with the moves of a cast under Mana Checks made by mouse. Each scripted die must be rolled. */
async function byMouse(user) {
  await user.showTab("spells");
  async function rolling(dice, move) {
    await user.client.dice(...dice);
    await move();
    expect(await user.client.diceLeft()).toBe(0);
  }
  return Object.assign(user, {
    panel: user.dialog.locator(".unslotted-cast"),
    tab: user.sheet.locator(".unslotted-tab"),
    says: () => user.card.locator(".unslotted-outcome > p").allInnerTexts(),
    finish: (...dice) => rolling(dice, user.confirm),
    choose: (place, name, ...dice) => rolling(dice, () => user.click(place.getByRole("button", { name }))),
    canCast: () => user.dialog.locator('[data-action="use"]').isEnabled(),
    cancel: () => user.click(user.dialog.locator('[data-action="close"]')),
    system: (path) => user.run((actor, path) => foundry.utils.getProperty(actor.system, path), path),
    async pickAndCast(name, ...dice) {
      await user.pick(name);
      await user.finish(...dice);
    },
    /** What the spell list shows beside each of these spells. */
    tags: (...names) =>
      Promise.all(names.map((name) => user.sheet.locator(`[data-item-name="${name}"] .unslotted-tag`).textContent())),
  });
}

/** A dnd5e world under Mana Checks, with the actor's sheet open for its owner. The GM gets a page only when asked. */
export async function setUpChecks(data, options = {}, { owner = "player", ...more } = {}) {
  const set = await setUpCaster({
    system: "dnd5e",
    ruleset: "mana-check",
    options,
    data,
    owner,
    pages: [owner],
    ...more,
  });
  async function joinGm() {
    await set.gm.client.disconnect();
    return byMouse(await set.join("gm", { page: true }));
  }
  return { ...set, joinGm, player: await byMouse(set[owner]) };
}
