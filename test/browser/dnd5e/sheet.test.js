import { expect, it } from "vitest";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { setUpOn, VERSIONS } from "./set-up.js";

const setUp = setUpOn(VERSIONS[0]);

it("the tab keeps its scrolling and its focus when dnd5e redraws the sheet", async () => {
  const { player } = await setUp();
  await player.showTab("unslotted");
  for (let step = 0; step < 10; step++) await player.call("spend", 1);
  await player.run(({ sheet }) => sheet.setPosition({ height: 400 }));
  const part = player.sheet.locator('[data-application-part="unslotted"]');
  const undo = part.locator("[data-unslotted-action=undo]").first();
  await undo.focus();
  await part.evaluate(async (element) => {
    Object.assign(element, { scrollTop: 40, isOld: true });
    await new Promise((resolve) => element.addEventListener("scroll", resolve));
  });

  await player.run(async ({ sheet }) => void (await sheet.render()));
  expect(await part.evaluate(({ scrollTop, isOld }) => ({ scrollTop, isOld }))).toEqual({ scrollTop: 40 });
  expect(await undo.evaluate((element) => element === document.activeElement)).toBe(true);
});

it("hides the pips and the favourite count of slots that are never spent", async () => {
  const { player } = await setUp();
  await player.update({ "system.favorites": [{ type: "slots", id: "spell3" }] });
  await player.showTab("spells");
  expect(await player.sheet.locator(".favorites .primary").innerText()).toBe("5 pts");
  expect(await player.sheet.locator(".items-section .pip:visible, .favorites input:visible").count()).toBe(0);
});

it("a tick of the clock changes nothing on a sheet of 1,000 spells", async () => {
  const spells = Array.from({ length: 1000 }, (_, index) => ({
    ...spell("Fireball", { level: 1 + (index % 9), prepared: index % 2 }),
    _id: String(index).padStart(16, "s"),
    name: `Spell ${index}`,
  }));
  const { gm, player } = await setUp({ data: character({ classes: { wizard: 9 }, spells }), ruleset: "mana" });
  await gm.act("set", { amount: 10 });
  await player.showTab("spells");
  expect(await player.sheet.locator(".item-name .unslotted-tag").count()).toBe(1000);

  await player.sheet.evaluate((sheet) => {
    globalThis.mutations = 0;
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(({ length }) => (globalThis.mutations += length)).observe(sheet, everything);
  });
  for (let tick = 0; tick < 3; tick++) await gm.advance(1);
  expect(await player.page.evaluate("mutations")).toBe(0);
});
