import { expect, it } from "vitest";
import { openTable } from "../../table/browser.js";

const LAB = "#unslotted-lab";

async function openLab({ rules, menu = "Compare with slots", ...options } = {}) {
  const table = await openTable({ system: "dnd5e", ...options });
  const gm = await table.join("gm");
  if (rules) await gm.run((given) => game.modules.get("unslotted").api.configure(given), rules);
  await gm.page.getByRole("button", { name: "Game Settings" }).click();
  await gm.page.getByRole("button", { name: menu }).click();
  const lab = gm.page.locator(LAB);
  const text = (selector) => expect.poll(() => lab.locator(selector).innerText(), { timeout: 10_000 });
  const row = (id, label) =>
    lab
      .locator(`[data-table="${id}"] tbody tr`)
      .nth(label - 1)
      .locator("td")
      .allInnerTexts();
  return { table, gm, lab, text, row };
}

async function expectAccessible(gm, name) {
  await gm.page.mouse.move(0, 0);
  for (const theme of ["light", "dark"]) {
    await gm.setTheme(theme);
    expect(await gm.axe(LAB)).toEqual([]);
    for (const [end, scrollTop] of Object.entries({ top: 0, tables: 560 })) {
      await gm.page.locator(".lab-results").evaluate((element, to) => (element.scrollTop = to), scrollTop);
      await gm.screenshot(`${name}-${end}-${theme}`, LAB);
    }
  }
}

it.each([13, 14])("shows the world's ruleset beside slots, from the settings of v%i", async (generation) => {
  const { gm, lab, text, row } = await openLab({ generation });
  // 11.1 easy spells at level 2 and 1.96 hard ones at level 3, against 4 + 3 × 2 + 2 × 3.
  await text(".lab-readout").toBe("At caster level 5, spell levels a day: 28.1. With slots: 16.");
  await text(".lab-findings").toContain("Upcasting is free at caster levels 5–20.");
  expect(await row("detail", 1)).toEqual(["91%", "11.1", "4"]);
  expect((await row("spread", 3)).slice(0, 3)).toEqual(["51%", "76%", "88%"]);
  expect(await row("levels", 3)).toEqual(["2.9 (4)", "1.7 (2)", ...Array(7).fill(""), "6.3 (8)"]);
  expect(await lab.locator(".lab-chart circle").count()).toBe(20);
  await expectAccessible(gm, "lab-checks");
});

it("redraws as settings are tried, keeps the focus, and saves nothing", async () => {
  const { table, gm, lab, text } = await openLab();
  await lab.getByLabel("Chart", { exact: true }).selectOption("3");
  const logged = table.log.length;
  const style = lab.locator('[name="option.style"]');
  await style.focus();
  await style.selectOption("die");
  await lab.locator('[name="option.tide"]').waitFor();
  await text(".lab-readout").toBe("At caster level 5, casts a day: 2. With slots: 2.");
  expect(await style.evaluate((element) => element === document.activeElement)).toBe(true);

  const tide = lab.locator('[name="option.tide"]');
  await tide.press("ArrowUp");
  await text(".lab-readout").toContain("casts a day: 3.");
  await gm.page.keyboard.press("ArrowUp");
  await text(".lab-readout").toContain("casts a day: 6.");

  await tide.fill("-99");
  await lab.getByLabel("Chart", { exact: true }).selectOption("2");
  await text(".lab-readout").toBe("At caster level 5, casts a day: 6. With slots: 3.");

  await lab.getByRole("button", { name: "Reset" }).click();
  await text(".lab-readout").toContain("casts a day: 11.1.");
  expect(table.log).toHaveLength(logged);
});

it("moves along the chart by keyboard and by pointer", async () => {
  const { lab, text } = await openLab();
  const slider = lab.getByRole("slider", { name: "Caster level" });
  await slider.press("ArrowLeft");
  await text(".lab-readout").toContain("At caster level 4,");
  expect(await slider.getAttribute("aria-valuetext")).toContain("With slots: 10.");
  await lab.locator('[data-caster-level="12"]').click();
  await text(".lab-readout").toContain("At caster level 12,");
  expect(await slider.inputValue()).toBe("12");
});

it("shows the range of the level dice and the casts that fatigue allows", async () => {
  const { gm, lab, text, row } = await openLab({ system: "plain" });
  await text('[data-table="detail"] caption').toContain("The pool is 34 with average level dice, and from 22 to 46");
  expect(await row("detail", 3)).toEqual(["5", "6", "4–9", "1", "1"]);
  await text(".lab-findings").toContain("Two strong spells in a row are mortal");
  await expectAccessible(gm, "lab-mana");

  await lab.getByLabel("Ruleset").selectOption("spell-points");
  await lab.getByLabel("Class", { exact: true }).selectOption("priest");
  await text(".lab-readout").toBe(
    "At caster level 5, spell levels a day: 27 (15–40 by the level dice). With slots: 12.",
  );
});

it("works out Foundry's formulas, follows saved rules, and says what it cannot know", async () => {
  const costs = (first) => [0, first, 3, 5, 6, 7, 9, 10, 11, 13];
  const options = { maxFormula: "4 + @abilities.int.mod", costs: costs("max(1, 1d2 * @spellLevel)") };
  const { gm, text, row } = await openLab({ rules: { ruleset: "dmg-points", options } });
  await text(".lab-findings").toContain("The formula 4 + @abilities.int.mod reads an actor's own data");
  expect((await row("spread", 1)).slice(0, 3)).toEqual(["0%", "75%", "100%"]);

  await gm.run((options) => game.modules.get("unslotted").api.configure({ options }), { costs: costs("3d2kh2") });
  await text(".lab-problem").toContain("The lab cannot list every result of 3d2kh2.");
  expect(await gm.axe(LAB)).toEqual([]);
});

it("follows the rules editor's draft, and leaves the focus there", async () => {
  const { gm, text } = await openLab({ menu: "Edit the rules" });
  const editor = gm.page.locator(".unslotted-editor");
  await editor.locator('button[data-tab="dmg-points"]').click();
  await editor.locator('details:has([data-control="options.dmg-points.maxTable"]) > summary').click();
  await editor.getByRole("button", { name: "Balance Lab" }).click();
  await text(".lab-readout").toBe("At caster level 5, spell levels a day: 16. With slots: 16.");

  const fifthLevelPool = editor.locator('[data-control="options.dmg-points.maxTable"] input').nth(4);
  await fifthLevelPool.fill("50");
  await text(".lab-readout").toContain("spell levels a day: 30.");
  expect(await fifthLevelPool.evaluate((element) => element === document.activeElement)).toBe(true);
  expect(await gm.page.locator(LAB).count()).toBe(1);
});

it("opens beside the rules editor on a screen with room for both", async () => {
  const { gm, lab } = await openLab({ menu: "Edit the rules", viewport: { width: 1920, height: 1080 } });
  const editor = gm.page.locator(".unslotted-editor");
  await editor.getByRole("button", { name: "Balance Lab" }).click();
  await lab.locator(".lab-readout").waitFor();
  const [left, right] = [await editor.boundingBox(), await lab.boundingBox()];
  expect(left.x + left.width).toBeLessThanOrEqual(right.x);
});

it.each([
  ["a player", "player", {}, "Only a GM"],
  ["damaged rules", "gm", { "unslotted.rules": { options: 7 } }, "damaged at “rules.options”"],
])("does not open for %s", async (_case, user, settings, message) => {
  const table = await openTable({ system: "dnd5e", settings });
  const client = await table.join(user);
  await client.notifications();
  await client.run(async () => void (await new (game.settings.menus.get("unslotted.lab").type)().render()));
  expect(await client.notifications()).toEqual([{ type: "warning", message: expect.stringContaining(message) }]);
  expect(await client.page.locator(LAB).count()).toBe(0);
});
