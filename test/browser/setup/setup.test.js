import { describe, expect, it } from "vitest";
import { openTable } from "../../table/browser.js";
import { samples } from "../../table/systems/dnd5e/samples.js";
import { api, messagesTo, openDesk, openWindow, press, setting, soon, windowOf } from "../../support/gm-windows.js";

async function freshWorld(options) {
  const table = await openTable({ system: "dnd5e", ...options, settings: { "unslotted.welcomed": false } });
  const uuids = [];
  for (const actor of samples) uuids.push(await table.addActor(actor, actor.type === "npc" ? {} : { owner: "player" }));
  const gm = await table.join("gm");
  await windowOf(gm, "firstRun").waitFor();
  return { table, gm, wizard: uuids[0], welcome: windowOf(gm, "firstRun") };
}

const choose = (welcome, ruleset) => welcome.locator(`[name=ruleset][value=${ruleset}]`).check();
const rowsOf = (welcome) => async () =>
  (await welcome.locator("tbody tr").allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim());

describe("the first run", () => {
  it.each([13, 14])("leads from a fresh world to a player's first cast (v%i)", async (generation) => {
    const { table, gm, wizard, welcome } = await freshWorld({ generation });
    const player = await table.join("player");
    expect(await windowOf(player, "firstRun").count()).toBe(0);

    await choose(welcome, "dmg-points");
    await soon(rowsOf(welcome)).toEqual([
      "Corvin Ashgrove 7 38 spell points",
      "Ilsabet Vane 5 27 spell points",
      "Mother Odile 5 27 spell points",
      "Ser Brannoch 3 14 spell points",
    ]);
    expect(await welcome.textContent()).toContain("Keeping their slots: Hedge Mage.");
    await press(gm, welcome, "Start Playing");
    expect(await welcome.count()).toBe(0);

    const sheet = await player.openSheet(wizard);
    await sheet.locator('nav [data-tab="spells"]').click();
    await sheet.getByText("Magic Missile").click();
    await player.page.locator(".activity-usage").getByRole("button", { name: /Cast/ }).click();
    await soon(() => gm.page.locator("#chat .chat-message").last().textContent()).toContain("2 spell points");
    const party = await openWindow(gm, "party");
    expect(await party.locator(`[data-uuid="${wizard}"]`).getByRole("textbox").inputValue()).toBe("25");

    expect(await windowOf(await table.join("gm"), "firstRun").count()).toBe(0);
  });

  it("previews dice as a range, asks about mortal fatigue, and rolls nothing until it is saved", async () => {
    const { table, gm, welcome } = await freshWorld();
    const kills = welcome.getByLabel("Kills the caster");
    expect(await kills.count()).toBe(0);
    await gm.page.keyboard.press("ArrowDown");
    // 4 at level 1, 2d4 at each of four more, and 4 a level for Intelligence 18.
    await soon(rowsOf(welcome)).toEqual(["Ilsabet Vane 5 32–56 mana"]);
    expect(await welcome.getByLabel("Drops the caster").isChecked()).toBe(true);
    await kills.check();
    await table.settle();
    expect(table.counts).toEqual({ writes: 0, messages: 0 });

    await gm.dice(...Array(8).fill(3));
    await gm.page.keyboard.press("Enter");
    await soon(() => setting(gm, "welcomed")).toBe(true);
    expect([await setting(gm, "ruleset"), (await setting(gm, "rules")).options]).toEqual([
      "mana",
      { mana: { mortal: "death" } },
    ]);
    expect(await rowsOf(await openWindow(gm, "firstRun"))()).toEqual(["Ilsabet Vane 5 48 mana"]);
  });

  it("is shown once, and changes nothing if it is only closed", async () => {
    const { gm, welcome } = await freshWorld();
    await choose(welcome, "mana");
    await press(gm, welcome, "Close Window");
    expect([await setting(gm, "welcomed"), await setting(gm, "ruleset")]).toEqual([true, "mana-check"]);
  });

  it("changes ruleset in mid-campaign, and back, with nothing lost", async () => {
    const { gm } = await openDesk({ ruleset: "mana" });
    const uuid = await gm.addCaster({ level: 5 });
    await api(gm, "act", uuid, "spend", { amount: 7 });
    const before = await api(gm, "read", uuid);
    for (const ruleset of ["spell-points", "slots", "mana"]) {
      const welcome = await openWindow(gm, "firstRun");
      await choose(welcome, ruleset);
      await press(gm, welcome, "Start Playing");
      expect((await api(gm, "read", uuid))?.ruleset ?? "slots").toBe(ruleset);
    }
    expect(await api(gm, "read", uuid)).toEqual(before);
  });

  it("removes our statuses from actors and tokens, and no others", async () => {
    const { table, gm } = await openDesk({ ruleset: "mana" });
    const uuid = await gm.addCaster({ level: 5 });
    const token = await table.addToken(await gm.addCaster({ level: 5 }), { actorLink: false });
    for (const each of [uuid, token]) await api(gm, "act", each, "setFatigue", { amount: 2 });
    await gm.run((uuid) => fromUuidSync(uuid).createEmbeddedDocuments("ActiveEffect", [{ name: "Blessed" }]), uuid);

    await press(gm, await openWindow(gm, "firstRun"), "Remove Statuses");
    expect(await messagesTo(gm)).toEqual(["2 statuses were removed."]);
    const effects = await gm.run(
      (uuids) => uuids.map((each) => fromUuidSync(each).effects.map(({ name }) => name)),
      [uuid, token],
    );
    expect(effects).toEqual([["Blessed"], []]);
  });
});
