import { describe, expect, it } from "vitest";
import { SCENE_ID } from "../../table/server/world.js";
import { api, configure, messagesTo, openDesk, openWindow, press, setting, soon } from "../../support/gm-windows.js";

/** Level 5 wizards have 27 DMG Points, or 4 + 4 × 5 = 24 mana with average dice. */
async function openParty(options) {
  const { table, gm } = await openDesk(options);
  const ada = await gm.addCaster({ name: "Ada", level: 5 }, { owner: "player" });
  const bel = await gm.addCaster({ name: "Bel", level: 5 });
  await gm.addCaster({ name: "Grunt", class: "fighter" });
  const party = await openWindow(gm, "party");
  const row = (uuid) => party.locator(`tr[data-uuid="${uuid}"]`);
  const pool = (uuid) => row(uuid).getByRole("textbox");
  const names = () => party.locator("tbody strong").allTextContents();
  return { table, gm, ada, bel, party, row, pool, names };
}

async function type(input, text) {
  await input.focus();
  await input.page().keyboard.type(text);
  await input.press("Enter");
}

const AVERAGE_MANA = { ruleset: "mana", rules: { options: { mana: { levelUp: "average" } } } };

describe("the party window", () => {
  it.each([13, 14])("follows casters and tokens as they come, change and go (v%i)", async (generation) => {
    const { table, gm, ada, bel, pool, names } = await openParty({ generation });
    expect(await names()).toEqual(["Ada", "Bel"]);
    const token = await table.addToken(bel, { actorLink: false, name: "Bel's double" });
    await table.addToken(ada, { actorLink: true });
    const abe = await gm.addCaster({ name: "Abe" });
    await soon(names).toEqual(["Abe", "Ada", "Bel", "Bel's double"]);

    await api(await table.join("player"), "act", ada, "spend", { amount: 5 });
    await api(gm, "act", token, "spend", { amount: 7 });
    await soon(() => Promise.all([ada, bel, token].map((uuid) => pool(uuid).inputValue()))).toEqual(["22", "27", "20"]);

    await gm.run((uuid) => fromUuidSync(uuid).delete(), abe);
    await gm.run(
      (id) =>
        game.scenes
          .get(id)
          .tokens.find((token) => !token.actorLink)
          .delete(),
      SCENE_ID,
    );
    await soon(names).toEqual(["Ada", "Bel"]);
    await configure(gm, { ruleset: "slots" });
    await soon(names).toEqual([]);
  });

  it("sets and moves a pool from the keyboard, and refuses anything else", async () => {
    const { table, gm, ada, pool } = await openParty();
    for (const [typed, shown] of [
      ["12", "12"],
      ["+5", "17"],
      ["-3", "14"],
      ["+50", "27"],
    ]) {
      await type(pool(ada), typed);
      await table.settle();
      await soon(() => pool(ada).inputValue()).toBe(shown);
    }
    table.resetCounts();
    await type(pool(ada), "lots");
    await table.settle();
    expect(await messagesTo(gm)).toHaveLength(1);
    expect([await pool(ada).inputValue(), table.counts.writes]).toEqual(["27", 0]);
  });

  it("keeps what is being typed, and touches no row but the one that changed", async () => {
    const { table, gm, ada, bel, row, pool } = await openParty();
    await row(bel).evaluate((element) => {
      element.touches = 0;
      new MutationObserver(() => element.touches++).observe(element, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    });
    await pool(ada).focus();
    await gm.page.keyboard.type("-");
    await api(await table.join("player"), "act", ada, "spend", { amount: 5 });
    await gm.run(() => game.time.advance(60));
    await soon(() => pool(ada).getAttribute("value")).toBe("22");
    await gm.page.keyboard.type("2\n");
    await soon(() => pool(ada).inputValue()).toBe("20");
    expect(await row(bel).evaluate((element) => element.touches)).toBe(0);
  });

  it("sets the activity, passes time and rests, for those who are ticked", async () => {
    const { gm, ada, bel, party, row, pool } = await openParty(AVERAGE_MANA);
    const pools = () => Promise.all([ada, bel].map((uuid) => pool(uuid).inputValue()));
    const activities = () => Promise.all([ada, bel].map((uuid) => row(uuid).getByRole("combobox").inputValue()));
    for (const uuid of [ada, bel]) await api(gm, "act", uuid, "set", { amount: 0 });
    await api(gm, "act", ada, "setFatigue", { amount: 3 });
    await soon(() => row(ada).textContent()).toContain("Heavy");

    await party.getByLabel("Tick Bel").uncheck();
    await openWindow(gm, "party");
    await press(gm, party, "Resting");
    await soon(activities).toEqual(["resting", "walking"]);
    await press(gm, party, "Advance Clock");
    await soon(pools).toEqual(["4", "2"]);

    await row(bel).getByRole("combobox").selectOption("exertion");
    await party.getByLabel("Hours to pass").fill("0.5");
    await party.getByLabel("Activity meanwhile").selectOption("sleeping");
    await press(gm, party, "Advance Clock");
    await soon(pools).toEqual(["8", "2"]);
    expect(await gm.run(() => game.time.worldTime)).toBe(5400);

    await party.getByLabel("Tick everyone").check();
    await press(gm, party, "Short rest");
    await soon(pools).toEqual(["12", "6"]);
    await press(gm, party, "Long rest");
    await soon(pools).toEqual(["24", "24"]);
  });

  it("shows open levels and the tide under a ruleset that has them", async () => {
    const rules = { options: { "mana-check": { style: "die" } } };
    const { gm, ada, party, row } = await openParty({ rules });
    const tide = party.getByLabel("Magical tide");
    expect(await tide.isVisible()).toBe(false);
    await configure(gm, { ruleset: "mana-check" });
    await soon(() => row(ada).textContent()).toContain("Open levels: 1, 2, 3");

    await tide.fill("-2");
    await tide.press("Enter");
    await soon(async () => (await setting(gm, "rules")).options).toEqual({ "mana-check": { style: "die", tide: -2 } });
    await tide.fill("11");
    await tide.press("Enter");

    await gm.dice(1);
    await gm.run(async (uuid) => {
      const actor = fromUuidSync(uuid);
      const spell = await standIn.driver.addSpell(actor, {
        name: "Web",
        level: 2,
        school: "",
        time: "2",
        prepared: true,
      });
      await game.modules.get("unslotted").api.cast(actor, spell);
    }, ada);
    await soon(() => row(ada).textContent()).toMatch(/Open levels: 1, 3\s+Closed: level 2 spells/);
    expect((await setting(gm, "rules")).options["mana-check"].tide).toBe(-2);
  });
});
