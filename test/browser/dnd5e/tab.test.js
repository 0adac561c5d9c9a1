import { expect, it } from "vitest";
import { wizard } from "../../table/systems/dnd5e/samples.js";
import { seatInBrowser } from "../../support/dnd5e-browser.js";

it("the tab keeps its scrolling and its focus when dnd5e redraws the sheet", async () => {
  const { player, uuid } = await seatInBrowser(wizard, { ruleset: "dmg-points" });
  await player.showTab("unslotted");
  await player.client.run(async (uuid) => {
    for (let step = 0; step < 10; step++) await game.modules.get("unslotted").api.spend(fromUuidSync(uuid), 1);
    fromUuidSync(uuid).sheet.setPosition({ height: 400 });
  }, uuid);
  const part = player.sheet.locator('[data-application-part="unslotted"]');
  const undo = player.tab.locator("[data-us=undo]").first();
  await undo.focus();
  expect(await part.evaluate((element) => Object.assign(element, { scrollTop: 40, isOld: true }).scrollTop)).toBe(40);

  await player.client.run(async (uuid) => void (await fromUuidSync(uuid).sheet.render()), uuid);
  expect(await part.evaluate(({ scrollTop, isOld }) => ({ scrollTop, isOld }))).toEqual({ scrollTop: 40 });
  expect(await undo.evaluate((element) => element === document.activeElement)).toBe(true);
});
