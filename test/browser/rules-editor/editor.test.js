import { describe, expect, it } from "vitest";
import { optionSections } from "../../../src/core/model/house-rules";
import { RULESETS } from "../../../src/core/rulesets";
import { configure, messagesTo, openDesk, openWindow, press, setting, soon } from "../../support/gm-windows.js";

async function openEditor(options) {
  const { table, gm } = await openDesk(options);
  await gm.addCaster({ name: "Ilsabet", level: 5 }, { owner: "player" });
  return { table, gm, editor: await openWindow(gm, "houseRules") };
}

/** Brings a control into view as a GM would: by its tab, and by unfolding its group. */
async function reveal(editor, path) {
  const control = editor.locator(`[data-control="options.${path}"]`);
  await editor.locator(`nav [data-tab="${path.split(".")[0]}"]`).click();
  if (!(await control.isVisible()))
    await editor.locator(`details:has([data-control="options.${path}"]) summary`).click();
  return control;
}

const storedOptions = async (gm) => (await setting(gm, "rules")).options;
const lastExport = async (gm) => (await gm.run(() => standIn.savedFiles.at(-1))).data;

async function importFile(gm, editor, text) {
  await editor
    .locator("[type=file]")
    .setInputFiles({ name: "rules.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await soon(() => gm.run(() => standIn.notifications.length)).toBeGreaterThan(0);
  return messagesTo(gm);
}

describe("the rules editor", () => {
  it("has a control for every option, and saves nothing that was not changed", async () => {
    const { gm, editor } = await openEditor();
    const options = Object.entries(optionSections(RULESETS)).flatMap(([section, set]) =>
      Object.keys(set).map((name) => `options.${section}.${name}`),
    );
    const shown = await editor
      .locator("[data-control^=options]")
      .evaluateAll((all) => all.map((each) => each.dataset.control));
    expect(shown.sort()).toEqual(options.sort());
    expect(await editor.locator("summary", { hasText: /^Other/ }).count()).toBe(0);

    await press(gm, editor, "Save");
    expect(await editor.count()).toBe(0);
    expect(await storedOptions(gm)).toEqual({});
  });

  it.each([13, 14])("saves each kind of value, and only the differences (v%i)", async (generation) => {
    const { gm, editor } = await openEditor({ generation });
    await editor.getByRole("combobox", { name: "The world's ruleset" }).selectOption("mana");
    await editor.getByRole("combobox", { name: "wizard" }).selectOption("spell-points");
    await editor.getByLabel("Class identifier").fill(" Paladin");
    await gm.page.keyboard.press("Enter");
    await editor.getByRole("combobox", { name: "paladin" }).selectOption("slots");
    await (await reveal(editor, "common.npcs")).getByRole("checkbox").check();
    await (await reveal(editor, "mana.levelUp")).getByRole("combobox").selectOption("max");
    await (await reveal(editor, "mana.costs")).getByLabel("Level 2").fill("1d4 + @spellLevel");
    await (await reveal(editor, "mana.freeMagicFactor")).getByRole("spinbutton").fill("1.5");

    const wounds = await reveal(editor, "mana.woundRaise");
    await press(gm, wounds, "Add Row");
    await wounds.getByLabel("row 3, Hit points").fill("10");
    await wounds.getByLabel("row 3, Categories").fill("3");
    await press(gm, wounds, "Remove row 1");
    await press(gm, await reveal(editor, "mana.maxTable"), "Add Level");
    await (await reveal(editor, "mana.maxTable")).getByRole("spinbutton").fill("9");

    const boosts = (await reveal(editor, "mana.mostBoosts")).getByRole("spinbutton");
    await boosts.fill("2");
    await boosts.fill("4");
    await press(gm, editor, "Save");

    expect(await setting(gm, "ruleset")).toBe("mana");
    expect(await setting(gm, "rules")).toEqual({
      format: 1,
      classes: { wizard: "spell-points", paladin: "slots" },
      options: {
        common: { npcs: true },
        mana: {
          levelUp: "max",
          costs: [0, 1, "1d4 + @spellLevel", 5, 7, 9, 11, 13, 15, 17],
          freeMagicFactor: 1.5,
          woundRaise: [
            [10, 3],
            [50, 1],
          ],
          maxTable: [9],
        },
      },
    });
  });

  it("names a wrong value as it is typed, and will not save it", async () => {
    const { gm, editor } = await openEditor();
    const cases = [
      ["mana.costs", 3, "2 +", "Cost by spell level, Level 3 must be a number, 0 or more, or a formula."],
      ["mana.costs", 3, "-1", "Cost by spell level, Level 3 must be a number, 0 or more, or a formula."],
      ["mana.costs", 3, " ", "Cost by spell level, Level 3 must be a number, 0 or more, or a formula."],
      ["mana.maxFormula", 0, "1d6", "Formula for the maximum must be blank, or a formula without dice."],
      ["mana.woundRaise", 2, "25", "Categories added when wounded: two rows start with the same number."],
      ["mana.mostBoosts", 0, "", "Most boosts on a cast must be a whole number from 0 to 20."],
      ["mana.mostBoosts", 0, "1.5", "Most boosts on a cast must be a whole number from 0 to 20."],
    ];
    for (const [path, place, typed, problem] of cases) {
      const control = await reveal(editor, path);
      await control.locator("input").nth(place).fill(typed);
      expect(await control.locator(".unslotted-problem").textContent()).toBe(problem);
      expect(await control.locator("input").nth(place).getAttribute("aria-invalid")).toBe("true");
      await control.getByRole("button", { name: /^Reset/ }).click();
      await soon(() => control.locator(".unslotted-problem").textContent()).toBe("");
    }

    const die = (await reveal(editor, "mana-check.dieFaces")).getByRole("spinbutton");
    await die.fill("1");
    await editor.locator("summary", { hasText: "The die style" }).click();
    await reveal(editor, "common.npcs");
    await press(gm, editor, "Save");
    expect(await messagesTo(gm)).toEqual(["Faces of the die must be a whole number from 2 to 100."]);
    expect(await die.evaluate((input) => input.matches(":focus"))).toBe(true);
    expect(await setting(gm, "rules")).toEqual({});
  });

  it("resets one value, or all of them", async () => {
    const rules = { classes: { wizard: "mana" }, options: { mana: { fatigue: false, mostBoosts: 1 } } };
    const { gm, editor } = await openEditor({ rules });
    await press(gm, await reveal(editor, "mana.fatigue"), "Reset Casting causes fatigue");
    await press(gm, editor, "Save");
    expect(await storedOptions(gm)).toEqual({ mana: { mostBoosts: 1 } });

    await press(gm, await openWindow(gm, "houseRules"), "Reset All");
    await press(gm, editor, "Save");
    expect(await setting(gm, "rules")).toEqual({ format: 1, classes: {}, options: {} });
    expect(await setting(gm, "ruleset")).toBe("dmg-points");
  });

  it("shows and keeps what another GM saves meanwhile", async () => {
    const { table, gm, editor } = await openEditor({ ruleset: "mana-check" });
    await (await reveal(editor, "mana-check.dieFaces")).getByRole("spinbutton").fill("8");
    await configure(await table.join("gm2"), { options: { tide: 2 } });
    await soon(() => editor.getByRole("spinbutton", { name: "Magical tide" }).inputValue()).toBe("2");
    await openWindow(gm, "houseRules");
    await press(gm, editor, "Save");
    expect(await storedOptions(gm)).toEqual({ "mana-check": { tide: 2, dieFaces: 8 } });
  });

  it("shows each edit in the balance lab, and keeps the keyboard", async () => {
    const { gm, editor } = await openEditor({ ruleset: "mana" });
    const cost = (await reveal(editor, "dmg-points.costs")).getByLabel("Level 1");
    await press(gm, editor, "Balance Lab");
    const lab = gm.page.locator(".unslotted-lab");
    const firstRow = async () => (await lab.locator("tbody tr").first().innerText()).split(/\s+/).slice(0, 3);
    // Spell level, cost and casts a day, from a level 5 caster's 27 points.
    await soon(firstRow).toEqual(["1", "2", "13"]);
    await cost.fill("9");
    await soon(firstRow).toEqual(["1", "9", "3"]);
    expect(await cost.evaluate((input) => input.matches(":focus"))).toBe(true);
    expect(await setting(gm, "rules")).toEqual({});
  });

  it("exports, refuses a wrong file, and imports a right one", async () => {
    const rules = { classes: { wizard: "mana" }, options: { mana: { poolName: "<b>Æther</b>" } } };
    const { gm, editor } = await openEditor({ rules });
    await press(gm, editor, "Export");
    const exported = await lastExport(gm);
    expect(JSON.parse(exported)).toEqual({ format: 1, ruleset: "dmg-points", ...rules });

    await press(gm, editor, "Reset All");
    expect(await importFile(gm, editor, exported.replace('"poolName"', '"mostBoosts"'))).toEqual([
      "Nothing was imported. options.mana.mostBoosts must be a whole number from 0 to 20.",
    ]);
    expect(await editor.locator(".is-changed").count()).toBe(0);
    await press(gm, editor, "Save");

    const withDefault = exported.replace('"poolName"', '"fatigue": true, "poolName"');
    await importFile(gm, await openWindow(gm, "houseRules"), `\uFEFF${withDefault.replaceAll("\n", "\r\n")}`);
    expect(await storedOptions(gm)).toEqual({});
    await press(gm, editor, "Save");
    expect(await setting(gm, "rules")).toEqual({ format: 1, ...rules });
  });

  it.each([
    ["damaged", { options: { mana: { costs: "cheap" } } }, "rules.options.mana.costs"],
    ["newer", { format: 2 }, "newer"],
  ])("overwrites no %s rules until the GM resets them", async (_kind, rules, said) => {
    const { gm, editor } = await openEditor({ rules });
    const stored = await setting(gm, "rules");
    expect(await editor.getByRole("alert").textContent()).toContain(said);
    expect(await editor.getByRole("button", { name: "Save" }).count()).toBe(0);
    await press(gm, editor, "Export Stored Rules");
    expect(JSON.parse(await lastExport(gm))).toEqual(stored);

    await gm.answer(false, true);
    await press(gm, editor, "Reset Rules");
    expect(await setting(gm, "rules")).toEqual(stored);
    await press(gm, editor, "Reset Rules");
    expect(await setting(gm, "rules")).toEqual({ format: 1, classes: {}, options: {} });
    expect(await editor.getByRole("combobox", { name: "The world's ruleset" }).inputValue()).toBe("dmg-points");
  });
});
