import { expect, it } from "vitest";
import { setUpCaster } from "../../support/browser.js";

const LAB = "#unslotted-lab";

async function openLab({ menu = "lab", ...options } = {}) {
  const { table, gm } = await setUpCaster({
    system: "dnd5e",
    pages: ["gm"],
    viewport: { width: 1280, height: 720 },
    ...options,
  });
  await gm.openMenu(menu);
  const lab = gm.page.locator(LAB);
  const cellsOf = (line) => lab.locator('[data-table="comparison"] tbody tr').nth(line).locator("td").allInnerTexts();
  const figures = (line = 0) => expect.poll(() => cellsOf(line), { timeout: 30_000 });
  const finished = () => lab.locator('.lab-results[aria-busy="false"]').waitFor({ timeout: 50_000 });
  return { table, gm, lab, figures, finished };
}

it("compares rules over a described day, saves nothing, and hands the chosen ones to the editor", async () => {
  const { table, gm, lab, figures, finished } = await openLab();
  const logged = table.log.length;
  // 27 points buy five level 3 spells and a level 1. Slots give 2 × 3 + 3 × 2 + 4.
  await figures(0).toEqual(["16", "6", "100%"]);
  await figures(1).toEqual(["16", "9", "100%"]);

  await lab.getByLabel("Rules", { exact: true }).selectOption("short-rest-points");
  await lab.getByLabel("Compare with").selectOption("dmg-points");
  await figures(0).toEqual(["15", "6", "100%"]);
  expect(await lab.getByLabel("Caster", { exact: true }).inputValue()).toBe("sorcerer");
  await lab.getByLabel("Short rests").fill("0");
  await figures(0).toEqual(["5", "2", "100%"]);
  await finished();
  expect(await lab.locator(".lab-notes").innerText()).toContain("much less magic");
  expect(await lab.locator(".lab-line").count()).toBe(2);
  expect(await lab.getByLabel("Short rests").evaluate((input) => input === document.activeElement)).toBe(true);

  await lab.locator('[data-caster-level="1"]').click();
  await figures(1).toEqual(["2", "2", "100%"]);
  for (const theme of ["light", "dark"]) {
    await gm.client.setTheme(theme);
    expect(await gm.client.axe(LAB)).toEqual([]);
    await gm.client.screenshot(`lab-${theme}`, LAB);
  }

  await lab.getByRole("button", { name: "Use these settings" }).click();
  await gm.page.locator(".unslotted-editor").waitFor();
  expect(table.log).toHaveLength(logged);
});

it("plays a real actor, with the harm that custom rules bring", async () => {
  const rules = { customRules: [{ name: "Toll", then: [{ damage: "@abilities.int.mod" }] }] };
  const { gm, lab, figures } = await openLab({ rules, caster: { class: "wizard", level: 3, int: 18, hp: 30 } });
  await lab.getByLabel("Caster", { exact: true }).selectOption({ index: 4 });
  // 14 points buy four level 2 spells and a level 1, at 4 hit points each.
  await figures().toEqual(["9", "5", "100%", "20"]);
  expect(await lab.getByRole("slider").inputValue()).toBe("3");

  await gm.configure({ options: { maxFormula: "3" } });
  await figures().toEqual(["2", "1", "100%", "4"]);
});

it("tries an option, and says when its figures are sampled", async () => {
  const { lab, figures, finished } = await openLab();
  await finished();
  await lab.locator('[name="option.dmg-points.slotsFrom"]').fill("3");
  await figures().toEqual(["24", "11", "100%"]);
  await lab.getByRole("button", { name: "Reset" }).click();
  await figures().toEqual(["16", "6", "100%"]);

  await lab.getByLabel("Rules", { exact: true }).selectOption("burnout-die");
  await expect.poll(() => lab.locator(".lab-accuracy").innerText(), { timeout: 50_000 }).toContain("simulated days");
  expect(await lab.locator('[data-table="comparison"]').innerText()).toContain("±");
});

it("fits beside the rules editor at 1280×720", async () => {
  const { gm, lab, figures } = await openLab({ menu: "houseRules" });
  const editor = gm.page.locator(".unslotted-editor");
  await editor.locator('[data-action="lab"]').click();
  await figures().toEqual(["16", "6", "100%"]);
  const [left, right] = [await editor.boundingBox(), await lab.boundingBox()];
  expect(left.x + left.width).toBeLessThanOrEqual(right.x);
  expect(right.y + right.height).toBeLessThanOrEqual(720);
});

it("does not open on rules that cannot be read, and says why", async () => {
  const { gm, lab } = await openLab({ ruleset: null, settings: { "unslotted.rules": { options: 7 } } });
  expect((await gm.warnings()).join()).toContain("rules.options");
  expect(await lab.count()).toBe(0);
});
