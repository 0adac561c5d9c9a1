import { describe, expect, it } from "vitest";
import { SECTIONS } from "../../../src/features/rules-editor/options";
import { openEditor, setting, soon, wizard } from "./open-editor.js";

const controlsIn = (editor) =>
  editor.locator("[data-control]").evaluateAll((all) => all.map((each) => each.dataset.control));
const lastExport = async (gm) => (await gm.run(() => standIn.savedFiles.at(-1))).data;
const chooseFile = (editor, text) =>
  editor
    .locator("[type=file]")
    .setInputFiles({ name: "rules.json", mimeType: "text/plain", buffer: Buffer.from(text) });

describe("the rules editor", () => {
  it("opens on the ruleset in play, and has a control for each of this system's options and no other", async () => {
    const shown = {};
    for (const system of ["dnd5e", "ars"]) {
      const { gm, editor, save, rules } = await openEditor({ system });
      expect(await editor.getByRole("heading", { level: 2 }).textContent()).toBe("DMG Points");
      shown[system] = [];
      for (const section of Object.keys(SECTIONS)) {
        await gm.click(editor.locator(`nav [data-id="${section}"]`));
        shown[system].push(...(await controlsIn(editor)));
        expect(await editor.locator("summary", { hasText: /^Other/ }).count()).toBe(0);
      }
      await save();
      expect([await editor.count(), (await rules()).options]).toEqual([0, {}]);
    }
    const all = Object.entries(SECTIONS).flatMap(([id, set]) =>
      Object.keys(set).map((name) => `options.${id}.${name}`),
    );
    expect(new Set([...shown.dnd5e, ...shown.ars])).toEqual(new Set(["ruleset", ...all]));
    for (const name of ["bareTime", "priestSlots"]) expect(shown.dnd5e).not.toContain(`options.common.${name}`);
    expect(shown.ars).not.toContain("options.common.pact");
  });

  it.each([13, 14])("saves each kind of value, and only the differences (v%i)", async (generation) => {
    const { gm, editor, goTo, reveal, save, rules } = await openEditor({ generation });
    await goTo("General");
    await editor.getByRole("combobox", { name: "The world's ruleset" }).selectOption("mana");
    await (await reveal("common.npcs")).getByRole("checkbox").check();
    await (await reveal("mana.levelUp")).getByRole("combobox").selectOption("max");
    await (await reveal("mana.costs")).getByLabel("Level 2").fill("1d4 + @spellLevel");
    await (await reveal("mana.freeMagicFactor")).getByRole("spinbutton").fill("1.5");
    await (await reveal("mana.hourly")).getByLabel("sleeping").fill("@casterLevel");

    const wounds = await reveal("mana.woundRaise");
    await gm.press("Add Row", wounds);
    await wounds.getByLabel("row 3, Hit points").fill("10");
    await wounds.getByLabel("row 3, Categories").fill("3");
    await gm.press("Remove row 2", wounds);

    const boosts = (await reveal("mana.mostBoosts")).getByRole("spinbutton");
    await boosts.fill("2");
    await boosts.fill("4");
    await save();

    expect(await setting(gm, "ruleset")).toBe("mana");
    // prettier-ignore
    expect((await rules()).options).toEqual({
      common: { npcs: true },
      mana: {
        levelUp: "max",
        costs: [null, null, "1d4 + @spellLevel", null, null, null, null, null, null, null],
        freeMagicFactor: 1.5,
        hourly: { sleeping: "@casterLevel" },
        woundRaise: [[10, 3], [25, 2]],
      },
    });
  });

  it("lists classes by name, each with its own ruleset and options", async () => {
    const { gm, editor, goTo, save, rules } = await openEditor({ system: "dnd5e", data: wizard() });
    await goTo("Classes");
    await editor.getByLabel("Another class").fill(" Blood Hunter");
    await gm.page.keyboard.press("Enter");
    await editor.getByRole("combobox", { name: "Blood Hunter" }).selectOption("slots");
    await gm.press("Options of Wizard", editor);
    await editor.getByLabel("Cost by spell level, Level 3").fill("4");
    await save();
    expect((await rules()).classes).toEqual({ "blood-hunter": "slots" });
    expect(Object.keys((await rules()).classOptions)).toEqual(["wizard"]);
    expect([(await gm.quote("Fireball")).cost, (await gm.quote("Shield")).cost]).toEqual([4, 2]);
  });

  it("finds options by any of their words, and lists what has been changed", async () => {
    const { gm, editor, goTo } = await openEditor({ stored: { options: { mana: { mostBoosts: 1 } } } });
    await editor.getByRole("searchbox").pressSequentially("SHORT restores");
    await soon(async () => (await controlsIn(editor))[0]).toBe("options.dmg-points.shortRest");
    await editor.getByRole("textbox", { name: "A short rest restores" }).first().fill("@max / 4");
    await editor.getByRole("searchbox").fill("<b>zebra");
    await editor.getByText("0 results for “<b>zebra”").waitFor();

    await goTo("All changes");
    expect(await controlsIn(editor)).toEqual(["options.mana.mostBoosts", "options.dmg-points.shortRest"]);
    expect(await editor.locator(".unslotted-control.is-changed").count()).toBe(2);
    await gm.press("Reset Most boosts on a cast", editor);
    expect(await controlsIn(editor)).toEqual(["options.dmg-points.shortRest"]);
  });

  it("names a wrong value as it is typed, and will not save it", async () => {
    const { gm, editor, reveal, save, rules } = await openEditor();
    const cases = [
      ["mana.costs", 3, "2 +", "Cost by spell level, Level 3 must be a number, 0 or more, or a formula."],
      ["mana.costs", 3, "-1", "Cost by spell level, Level 3 must be a number, 0 or more, or a formula."],
      ["mana.costs", 3, " ", "Cost by spell level, Level 3 must be a number, 0 or more, or a formula."],
      ["mana.maxFormula", 0, "1d6", "Formula for the maximum must be blank, or a formula without dice."],
      ["mana.woundRaise", 2, "25", "Categories added when wounded: two rows start with the same number."],
      [
        "mana.woundRaise",
        3,
        "",
        "Categories added when wounded, row 2, Categories must be a whole number from 0 to 100.",
      ],
      ["mana.mostBoosts", 0, "", "Most boosts on a cast must be a whole number from 0 to 20."],
      ["mana.mostBoosts", 0, "1.5", "Most boosts on a cast must be a whole number from 0 to 20."],
    ];
    for (const [path, place, typed, problem] of cases) {
      const control = await reveal(path);
      await control.locator("input").nth(place).fill(typed);
      expect(await control.locator(".unslotted-problem").textContent()).toBe(problem);
      expect(await control.locator("input").nth(place).getAttribute("aria-invalid")).toBe("true");
      await gm.click(control.getByRole("button", { name: /^Reset/ }));
      expect(await control.locator(".unslotted-problem").textContent()).toBe("");
    }

    const die = (await reveal("mana-check.dieFaces")).getByRole("spinbutton");
    await die.fill("1");
    await editor.locator("summary", { hasText: "The die style" }).click();
    await reveal("common.npcs");
    await save();
    expect(await gm.warnings()).toEqual(["Faces of the die must be a whole number from 2 to 100."]);
    expect([await die.inputValue(), await die.evaluate((input) => input.matches(":focus"))]).toEqual(["1", true]);
    expect(await rules()).toEqual({});
  });

  it("warns of a name that no caster has, and asks before saving it", async () => {
    const { gm, reveal, save, rules } = await openEditor({ system: "dnd5e", data: wizard() });
    const rest = await reveal("dmg-points.shortRest");
    const said = () => rest.locator(".unslotted-problem").textContent();
    await rest.getByRole("textbox").fill("@max / 4 + @abilities.con.mod");
    expect(await said()).toBe("");
    for (const name of ["@level", "@spelllevel", "@abilities.con", "@maximum"]) {
      await rest.getByRole("textbox").fill(`${name} / 4`);
      expect(await said()).toContain(`No caster in this world has ${name}.`);
    }
    await gm.client.answer(false, true);
    await save();
    expect(await rules()).toEqual({});
    await save();
    expect((await rules()).options).toEqual({ "dmg-points": { shortRest: "@maximum / 4" } });
  });

  it("starts an empty table of maxima from the level dice", async () => {
    const { gm, reveal, save } = await openEditor({ ruleset: "mana" });
    await gm.press("Add Level", await reveal("mana.maxTable"));
    await save();
    // 4 at level 1, and 2d4 at each of four more.
    expect((await gm.read()).max).toBe(24);
  });

  it("saves nothing on Enter, and asks before edits are lost", async () => {
    const { gm, editor, reveal, rules } = await openEditor({ stored: { options: { mana: { mostBoosts: 1 } } } });
    const before = await rules();
    const cost = (await reveal("dmg-points.costs")).getByLabel("Level 1");
    await cost.fill("9");
    await gm.settled(cost.press("Enter"));
    await gm.settled(cost.press("Escape"));
    await gm.press("Keep Editing", gm.dialog);
    await gm.press("Reset All", editor);
    await gm.press("No", gm.dialog);
    await gm.press("Close Window", editor);
    await gm.settled(gm.page.keyboard.press("Escape"));
    expect([await cost.inputValue(), await rules()]).toEqual(["9", before]);

    await gm.press("Close Window", editor);
    await gm.press("Discard", gm.dialog);
    expect([await editor.count(), await rules()]).toEqual([0, before]);

    await gm.openMenu("houseRules");
    await gm.press("Reset All", editor);
    await gm.press("Reset All", gm.dialog);
    await gm.press("Close Window", editor);
    await gm.press("Save", gm.dialog);
    expect([await editor.count(), (await rules()).options, await setting(gm, "ruleset")]).toEqual([
      0,
      {},
      "dmg-points",
    ]);
  });

  it("keeps two GMs' cells of one list, and the caret of the one still typing", async () => {
    const { gm, join, reveal, save, rules } = await openEditor();
    const costs = await reveal("dmg-points.costs");
    await costs.getByLabel("Level 1").fill("1");
    await (await join("gm2")).configure({ options: { costs: [null, null, null, 4] } });
    await soon(() => costs.getByLabel("Level 3").inputValue()).toBe("4");
    await gm.page.keyboard.type("0");
    await gm.openMenu("houseRules");
    await save();
    expect((await rules()).options["dmg-points"].costs.slice(0, 5)).toEqual([null, 10, null, 4, null]);
  });

  it("shows each edit in the balance lab, and keeps the keyboard", async () => {
    const { gm, editor, reveal, rules } = await openEditor({ ruleset: "mana" });
    const cost = (await reveal("dmg-points.costs")).getByLabel("Level 1");
    await gm.press("Balance Lab", editor);
    const shown = () => gm.page.locator(".unslotted-lab").innerText();
    await soon(shown).toContain("DMG Points");
    const before = await shown();
    await cost.fill("9");
    await soon(shown).not.toBe(before);
    expect(await cost.evaluate((input) => input.matches(":focus"))).toBe(true);
    expect(await rules()).toEqual({});
  });

  it("takes the lab's settings into its draft, and saves them only when told", async () => {
    const { gm, editor, save, rules } = await openEditor();
    await gm.press("Close Window", editor);
    const lab = await gm.openMenu("lab");
    await lab.getByRole("combobox", { name: "Rules", exact: true }).selectOption({ label: "Half back each night" });
    await gm.press("Use these settings", lab);
    await gm.press("Use These Rules", gm.dialog);
    expect([await controlsIn(editor), await rules()]).toEqual([["options.dmg-points.longRest"], {}]);
    await save();
    expect((await rules()).options).toEqual({ "dmg-points": { longRest: "floor(@max / 2)" } });
  });

  it("exports, refuses a wrong file, and shows what a right one changes", async () => {
    const stored = { classes: { wizard: "mana" }, options: { mana: { poolName: "<b>Æther</b>" } } };
    const { gm, editor, save, rules } = await openEditor({ stored });
    await gm.press("Export", editor);
    const exported = await lastExport(gm);
    expect(JSON.parse(exported)).toMatchObject({ ruleset: "dmg-points", ...stored });

    await gm.client.answer(true);
    await gm.press("Reset All", editor);
    await chooseFile(editor, exported.replace('"poolName"', '"mostBoosts"'));
    await soon(gm.warnings).toEqual([
      "Nothing was imported. options.mana.mostBoosts must be a whole number from 0 to 20.",
    ]);
    await save();

    await gm.openMenu("houseRules");
    await chooseFile(editor, `\uFEFF${exported.replaceAll("\n", "\r\n")}`);
    const changes = async () =>
      (await gm.dialog.locator("li").allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
    await soon(changes).toEqual(["Wizard As the world Mana", "Name of the pool Mana None <b>Æther</b>"]);
    await gm.press("Use These Rules", gm.dialog);
    expect((await rules()).options).toEqual({});
    await save();
    expect(await rules()).toMatchObject(stored);
  });

  it.each([
    ["damaged", { options: { mana: { costs: "cheap" } } }, "rules.options.mana.costs"],
    ["newer", { format: 99 }, "newer"],
  ])("overwrites no %s rules until the GM resets them", async (_kind, stored, said) => {
    const { gm, editor, rules } = await openEditor({ stored });
    const before = await rules();
    expect(await editor.getByRole("alert").textContent()).toContain(said);
    expect(await editor.getByRole("button", { name: "Save" }).count()).toBe(0);
    await gm.press("Export Stored Rules", editor);
    expect(JSON.parse(await lastExport(gm))).toEqual(before);

    await gm.client.answer(false, true);
    await gm.press("Reset Rules", editor);
    expect(await rules()).toEqual(before);
    await gm.press("Reset Rules", editor);
    expect(await rules()).toMatchObject({ classes: {}, options: {} });
    expect(await editor.getByRole("heading", { level: 2 }).textContent()).toBe("DMG Points");
  });
});
