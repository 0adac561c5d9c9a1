import { describe, expect, it } from "vitest";
import { openEditor, soon, wizard } from "./open-editor.js";

const MISHAPS = "Compendium.unslotted.tables.RollTable.mishaps000000000";

/** The editor on its list of custom rules, with what a GM does on a rule's page. */
async function openRules(options) {
  const world = await openEditor(options);
  const { gm, editor } = world;
  await world.goTo("Custom rules");
  const input = (name) => editor.getByLabel(name, { exact: true });
  return {
    ...world,
    input,
    choose: (name, label) => gm.settled(input(name).selectOption({ label })),
    example: async () => (await editor.locator(".unslotted-example").innerText()).replace(/\s+/g, " "),
    remarks: async () => (await editor.locator(".unslotted-line .unslotted-problem").allTextContents()).filter(Boolean),
  };
}

describe("a custom rule", () => {
  it("is built from nothing as roll-to-cast with a mishap table, and then played", async () => {
    const data = wizard();
    const world = await openRules({ system: "dnd5e", generation: 14, ruleset: "free", data, pages: ["gm", "player"] });
    const { table, gm, player, editor, input, choose, example } = world;
    await gm.press("Add Rule", editor);
    await gm.page.keyboard.type("Roll to cast");
    await choose("Roll", "dice");
    // A level 3 spell needs 13, so 10 on the die with Intelligence 16.
    await soon(example).toContain("1d20 + 3 against 13 55% to pass");
    await input("Target").fill("12 + @spellLevel");
    await soon(example).toContain("45% to pass");
    await input("Target").fill("10 + @spellLevel");
    for (let step = 0; step < 3; step++) await gm.press("Add Step", editor);
    await choose("Step 2, effect", "the spell closes");
    await choose("Step 3, condition", "On a fumble");
    await choose("Step 3, effect", "draw from a table");
    await soon(example).toMatch(/55% to pass.*lost/);

    const box = await editor.boundingBox();
    expect([box.y >= 0, box.y + box.height <= 720]).toEqual([true, true]);
    expect(await gm.client.axe(".unslotted-editor")).toEqual([]);
    await world.save();
    expect((await world.rules()).customRules).toEqual([
      {
        name: "Roll to cast",
        roll: { formula: "1d20 + @castingMod", target: "10 + @spellLevel", fumble: "1" },
        then: [
          { if: "fail", lose: true },
          { if: "fail", close: "spell" },
          { if: "fumble", table: MISHAPS },
        ],
      },
    ]);

    await player.pick("Haste");
    expect(await player.dialog.textContent()).toContain("55%");
    await player.client.dice(10);
    await player.confirm();
    expect((await player.quote("Haste")).refused).toBe(false);

    const mishap = await gm.run(async (_actor, uuid) => (await fromUuid(uuid)).getResultsForRoll(2)[0].name, MISHAPS);
    await player.pick("Fireball");
    await player.client.dice(1, 2);
    table.resetCounts();
    await player.confirm();
    expect(await player.card.textContent()).toContain(mishap);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
    expect((await player.quote("Fireball")).refused).toBe(true);
    await player.restFromSheet("long");
    expect((await player.quote("Fireball")).refused).toBe(false);
  });

  it("names its wrong field, and changes nothing until that is put right", async () => {
    const { gm, editor, input, goTo, save, rules, remarks, example } = await openRules();
    await gm.press("Add Rule", editor);
    await gm.press("Add Step", editor);
    await input("Step 1, damage").fill("2d6 +");
    expect(await remarks()).toEqual([expect.stringMatching(/^Step 1, damage: /)]);
    await soon(example).toContain("Finish the rule");

    await goTo("General");
    await save();
    expect(await gm.warnings()).toEqual([expect.stringMatching(/^In the rule “New rule”. Step 1, damage: /)]);
    expect(await input("Step 1, damage").evaluate((field) => field.matches(":focus[aria-invalid]"))).toBe(true);
    expect(await rules()).toEqual({});

    await input("Step 1, damage").fill("@spelllevel");
    expect(await remarks()).toEqual([expect.stringContaining("No caster in this world has @spelllevel")]);
    await input("Step 1, damage").fill("2 * ");
    await editor.getByText("Names for formulas").click();
    await editor.getByRole("button", { name: "@spellLevel" }).click();
    await soon(example).toContain("6");
    await save();
    expect((await rules()).customRules).toEqual([{ name: "New rule", then: [{ damage: "2 * @spellLevel" }] }]);
  });

  it("is tried on a pool that is low enough for its steps", async () => {
    const customRules = [{ name: "Strain", then: [{ if: { poolAtMost: 0.25 }, damage: "@spellLevel" }] }];
    const { gm, editor, example } = await openRules({ stored: { customRules } });
    await gm.press("Edit Strain", editor);
    // A quarter of 27 is 6, and a level 3 spell costs 5.
    expect(await example()).toMatch(/5 of the 11 spell points left.*3 damage/);
  });

  it("starts from a preset's, and is moved and removed in the list", async () => {
    const customRules = [
      { name: "Recharge", then: [{ damage: "1" }] },
      { name: "Spare", then: [{ lose: true }] },
    ];
    const { gm, editor, goTo, choose, save, rules } = await openRules({ stored: { customRules } });
    await choose("Start from", "Recharge");
    await gm.press("Add Rule", editor);
    await goTo("Custom rules");
    await gm.client.answer(true);
    await gm.press("Remove Spare", editor);
    await gm.press("Move Recharge 2 up", editor);
    await save();
    expect((await rules()).customRules.map(({ name }) => name)).toEqual(["Recharge 2", "Recharge"]);
  });

  it.each([13, 14])(
    "is switched on in a scene's settings, and stays on under any new name (v%i)",
    async (generation) => {
      const markup = `<img src=x> "Wild" {when} $&`;
      const customRules = [{ name: markup, place: true, then: [{ cost: "1" }, { say: markup }] }];
      const { table, uuid, gm, editor, input, save } = await openRules({
        generation,
        stored: { customRules },
        spells: [1],
      });
      const cost = async () => (await gm.quote("Spell 1")).cost;
      await table.addToken(uuid, { actorLink: true });
      expect(await cost()).toBe(2);

      await gm.run(() => void game.scenes.viewed.sheet.render({ force: true }));
      const config = gm.page.locator(".scene-config");
      await config.getByLabel(markup).check();
      expect(await gm.page.locator(".application img[src=x]").count()).toBe(0);
      await gm.press("Save Changes", config);
      expect(await cost()).toBe(3);

      await gm.press(`Edit ${markup}`, editor);
      expect([await input("Name").inputValue(), await input("Step 2, line").inputValue()]).toEqual([markup, markup]);
      await input("Name").fill("Wild magic");
      await save();
      expect(await cost()).toBe(3);
    },
  );
});
