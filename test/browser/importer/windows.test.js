import { describe, expect, it } from "vitest";
import { openTable } from "../../table/browser.js";
import { oldChange, oldPotion, withPool } from "../../integration/importer/old-module.js";
import { caster, wizard, worn } from "../../integration/dnd5e-casting/dnd5e.js";

async function openFromSettings({ page }, label, selector) {
  await page.getByRole("button", { name: "Game Settings" }).click();
  await page.getByRole("button", { name: label }).click();
  await page.locator(selector).waitFor();
  await page.evaluate(() => foundry.applications.instances.get("settings-config").close());
  return page.locator(selector);
}

async function inspect(gm, name, selector) {
  for (const theme of ["light", "dark"]) {
    await gm.setTheme(theme);
    await gm.screenshot(`${name}-${theme}`, selector);
    expect(await gm.axe(selector)).toEqual([]);
  }
}

describe("in a browser, the GM", () => {
  it("previews an import and makes it from the keyboard", async () => {
    const settings = { "dnd5e-spellpoints.settings": { spEnableVariant: true, spResourceBind: "primary" } };
    const table = await openTable({ system: "dnd5e", generation: 14, settings });
    const items = [oldPotion(), worn("Ring of Deep Wells", [oldChange("5")])];
    const uuid = await table.addActor(
      withPool(wizard(5, { name: "Ilsabet Vane", items }), { max: "32", bonus: 5, spent: 7 }),
    );
    await table.addActor(
      withPool(caster({ paladin: 5, fighter: 1 }, { name: "Ser Brannoch of the Seventh Lantern" }), { max: "6" }),
    );
    await table.addActor(withPool(caster({ warlock: 4 }, { name: "Nym" }), { max: "0" }));
    const gm = await table.join("gm", { viewport: { width: 1280, height: 1100 } });

    const form = await openFromSettings(gm, "Preview the import", ".unslotted-import");
    await inspect(gm, "import", ".unslotted-import");
    await gm.page.setViewportSize({ width: 1024, height: 700 });
    await form.getByLabel("Keep each maximum").press("Space");
    await form.getByText("14 / 14").waitFor();
    expect(await gm.page.evaluate(() => document.activeElement.name)).toBe("keepMaximums");
    await form.locator("[type=submit]").press("Enter");
    await form.getByText("The import is complete").waitFor();
    await gm.screenshot("import-done", form);
    const read = (uuid) => game.modules.get("unslotted").api.read(fromUuidSync(uuid));
    expect(await gm.run(read, uuid)).toMatchObject({ points: 25, max: 32 });
  });

  it.each([
    ["dnd5e", 14],
    ["ose", 13],
  ])("checks a world on %s, and sees what fails first", async (system, generation) => {
    const table = await openTable({ system, generation });
    const gm = await table.join("gm");
    await gm.run(() => void (CONFIG.Token.documentClass.prototype.getBarAttribute = () => null));
    const check = await openFromSettings(gm, "Run the check", ".unslotted-world-check");
    await check.getByRole("button", { name: "Run the check" }).click();
    const report = await check.getByLabel("For a bug report").inputValue();
    expect(report.match(/^\[failed] \w+/gm)).toEqual(["[failed] tokenBar"]);
    await inspect(gm, `world-check-${system}`, ".unslotted-world-check");
  });
});
