import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/browser.js";
import { samples } from "../../table/systems/dnd5e/samples.js";
import { setting, soon } from "../rules-editor/open-editor.js";

/** A world with dnd5e's sample actors, as its GM first enters it. */
async function freshWorld(options) {
  const [data, ...others] = samples;
  const settings = { "unslotted.welcomed": false };
  const world = await setUpCaster({ system: "dnd5e", ruleset: null, data, settings, pages: ["gm"], ...options });
  for (const actor of others) await world.table.addActor(actor, actor.type === "npc" ? {} : { owner: "player" });
  world.table.resetCounts();
  return { ...world, welcome: world.gm.page.locator("#unslotted-first-run") };
}

const choose = (welcome, id) => welcome.locator(`[name=choice][value=${id}]`).check();
const linesOf = (locator) => async () => (await locator.allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim());
const rowsOf = (welcome) => linesOf(welcome.locator("tbody tr"));

describe("the set-up", () => {
  it.each([13, 14])("leads from a fresh world to a player's first cast (v%i)", async (generation) => {
    const { gm, player, welcome } = await freshWorld({ generation, pages: ["gm", "player"] });
    expect(await player.page.locator("#unslotted-first-run").count()).toBe(0);
    expect(await welcome.getByRole("radio").count()).toBe(4);
    expect(await welcome.textContent()).not.toMatch(/uninstall/i);

    await choose(welcome, "dmg-points");
    await soon(rowsOf(welcome)).toEqual([
      "Corvin Ashgrove 7 38 spell points",
      "Ilsabet Vane 5 27 spell points",
      "Mother Odile 5 27 spell points",
      "Ser Brannoch 3 14 spell points",
    ]);
    expect(await welcome.textContent()).toContain("Keeping their slots: Hedge Mage.");
    await gm.press("Start Playing", welcome);
    expect([await welcome.count(), await setting(gm, "welcomed")]).toEqual([0, true]);

    await player.pick("Magic Missile");
    await player.confirm();
    expect(await gm.points()).toBe(25);
  });

  it("previews dice as a range, asks about mortal fatigue, and rolls nothing until it is saved", async () => {
    const { table, gm, welcome } = await freshWorld();
    const kills = welcome.getByLabel("Kills the caster");
    expect(await kills.count()).toBe(0);
    await gm.page.keyboard.press("ArrowDown");
    // 4 at level 1, 2d4 at each of four more, and 4 a level for Intelligence 18.
    await soon(rowsOf(welcome)).toEqual(["Ilsabet Vane 5 32–56 mana"]);
    expect(await welcome.getByLabel("Drops the caster").isChecked()).toBe(true);
    await gm.settled(kills.check());
    expect(table.counts).toEqual({ writes: 0, messages: 0 });

    await gm.client.dice(...Array(8).fill(3));
    await gm.page.keyboard.press("Enter");
    await soon(() => setting(gm, "welcomed")).toBe(true);
    expect(await setting(gm, "ruleset")).toBe("mana");
    expect((await setting(gm, "rules")).options).toEqual({ mana: { mortal: "death" } });
    await soon(rowsOf(await gm.openMenu("firstRun"))).toEqual(["Ilsabet Vane 5 48 mana"]);
  });

  it("is shown once, and changes nothing if it is only closed", async () => {
    const { gm, join, welcome } = await freshWorld();
    await choose(welcome, "mana");
    await gm.press("Close Window", welcome);
    expect(await setting(gm, "ruleset")).toBe("mana-check");
    expect(await (await join("gm")).page.locator("#unslotted-first-run").count()).toBe(0);
  });

  it("changes ruleset in mid-campaign, and back, with nothing lost", async () => {
    const { gm } = await setUpCaster({ ruleset: "mana", pages: ["gm"] });
    await gm.act("spend", { amount: 7 });
    const before = await gm.read();
    for (const ruleset of ["spell-points", "slots", "mana"]) {
      const welcome = await gm.openMenu("firstRun");
      if (ruleset === "slots") await gm.press("Presets", welcome);
      await choose(welcome, ruleset);
      await gm.press("Start Playing", welcome);
      expect((await gm.read())?.ruleset ?? "slots").toBe(ruleset);
    }
    expect(await gm.read()).toEqual(before);
  });

  it("is not undone by the settings window behind it", async () => {
    const { gm } = await setUpCaster({ pages: ["gm"] });
    await gm.press("Game Settings");
    await gm.press("Open the set-up");
    await choose(gm.page, "mana");
    await gm.press("Start Playing");
    await gm.press("Save Changes");
    expect(await setting(gm, "ruleset")).toBe("mana");
  });

  it("shows all that a preset changes, in place of the GM's rules or on top of them", async () => {
    const rules = { customRules: [{ name: "Toll", then: [{ damage: "1" }] }] };
    const { gm } = await setUpCaster({ options: { npcs: true, poolName: "Vim" }, rules, pages: ["gm"] });
    const welcome = await gm.openMenu("firstRun");
    const changed = linesOf(welcome.locator(".unslotted-changes strong"));
    await gm.press("Presets", welcome);
    await choose(welcome, "half-back-each-night");
    await soon(changed).toEqual(["Toll", "Name of the pool", "A long rest restores"]);
    await welcome.getByLabel("Add it to my house rules").check();
    await soon(changed).toEqual(["A long rest restores"]);
    await gm.press("Start Playing", welcome);
    expect(await setting(gm, "rules")).toMatchObject({
      ...rules,
      options: { common: { npcs: true }, "dmg-points": { poolName: "Vim", longRest: "floor(@max / 2)" } },
    });
  });
});

it("Remove Statuses asks, takes ours off actors and tokens, and they stay off", async () => {
  const { table, gm, addCaster, join } = await setUpCaster({ ruleset: "mana", pages: ["gm"] });
  const token = gm.with(await table.addToken((await addCaster()).uuid, { actorLink: false }));
  for (const each of [gm, token]) await each.act("setFatigue", { amount: 2 });
  await gm.run((actor) => actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Blessed" }]));
  const effects = () =>
    Promise.all([gm, token].map((each) => each.run((actor) => actor.effects.map(({ name }) => name))));

  await gm.press("Game Settings");
  await gm.press("Remove Statuses");
  await gm.press("Remove Statuses", gm.dialog);
  expect(await gm.warnings()).toEqual(["2 statuses were removed."]);
  await gm.press("Start Playing", await gm.openMenu("firstRun"));
  await join("gm");
  expect(await effects()).toEqual([["Blessed"], []]);
});
