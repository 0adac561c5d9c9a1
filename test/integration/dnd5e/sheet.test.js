import { describe, expect, it } from "vitest";
import { textOf } from "../../support/node.js";
import { mage, paladin, wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { setUpOn, VERSIONS } from "./set-up.js";

const TAB = '.tab-body > [data-application-part="unslotted"]';
const PIPS = ".items-section .pips:not([data-unslotted-idle]) .pip";

const texts = (root, selector) => [...root.querySelectorAll(selector)].map(textOf);
const tagOf = (sheet, name) =>
  sheet.querySelector(`[data-item-list="spells"] [data-item-name="${name}"] .unslotted-tag`);

describe.each(VERSIONS)("a sheet of dnd5e $systemVersion", (version) => {
  const setUp = setUpOn(version);
  const spells = ["Fire Bolt", "Shield", "Misty Step", "Fireball", spell("Burning Hands", { method: "pact" })];
  const wizardAndWarlock = character({ classes: { wizard: 5, warlock: 3 }, spells });

  it("shows prices in place of pips, and keeps pact pips", async () => {
    const { player } = await setUp({ data: wizardAndWarlock });
    const sheet = await player.openSheet();
    expect(texts(sheet, ".pips .unslotted-tag")).toEqual(["2 pts", "3 pts", "5 pts"]);
    expect(sheet.querySelectorAll(PIPS)).toHaveLength(2);
    const tags = ["Fire Bolt", "Fireball", "Burning Hands"].map((name) => tagOf(sheet, name)?.textContent);
    expect(tags).toEqual([undefined, "5 pts", undefined]);
  });

  it("shows the price in place of a favourite slot's count, unless the slot is still spent", async () => {
    const { player } = await setUp({ data: wizardAndWarlock });
    await player.update({ "system.favorites": ["spell2", "pact"].map((id) => ({ type: "slots", id })) });
    const sheet = await player.openSheet();
    expect(texts(sheet, ".favorites [data-unslotted-idle] .unslotted-tag")).toEqual(["3 pts"]);
    expect(sheet.querySelector(".favorites li:not([data-unslotted-idle])").dataset.favoriteId).toBe("pact");
  });

  it("keeps the pips under custom rules over slots, and tags only a spell that a rule has closed", async () => {
    const roll = { formula: "1d20", target: "11" };
    const customRules = [
      { name: "Roll to cast", levels: [3, 9], roll, then: [{ if: "fail", close: "spell" }] },
      { name: "Surge", when: "chosen", then: [{ damage: "2" }] },
    ];
    const { player } = await setUp({ ruleset: "slots", rules: { customRules } });
    const sheet = await player.openSheet();
    await player.cast("Fireball", {}, 10);
    expect(sheet.querySelectorAll(PIPS)).toHaveLength(9);
    expect([tagOf(sheet, "Shield"), tagOf(sheet, "Haste")]).toEqual([null, null]);
    expect(tagOf(sheet, "Fireball").matches(".is-closed")).toBe(true);
  });

  it("marks what a failed check has closed", async () => {
    const { player } = await setUp({ ruleset: "mana-check" });
    const sheet = await player.openSheet();
    await player.cast("Fireball", {}, 1, 1);
    expect(["Haste", "Shield"].map((name) => tagOf(sheet, name).matches(".is-closed"))).toEqual([true, false]);
    expect(tagOf(sheet, "Shield").textContent).toBe("91%");
  });

  it("opens each spell as the clock brings its price back, and leaves the others untouched", async () => {
    const { gm, player } = await setUp({ ruleset: "mana" });
    await gm.client.api.configureSpell(gm.item("Haste"), { price: "8" });
    await gm.act("set", { amount: 4 });
    const sheet = await player.openSheet();
    const shield = tagOf(sheet, "Shield");
    const closed = () => ["Fireball", "Haste"].filter((name) => tagOf(sheet, name).matches(".is-closed"));
    const seen = [closed()];
    for (let hour = 0; hour < 2; hour++) {
      await gm.advance(3600);
      seen.push(closed());
    }
    expect(seen).toEqual([["Fireball", "Haste"], ["Haste"], []]);
    expect(shield.isConnected).toBe(true);
  });

  it("has one tab, one bar and one tag for each spell, however it is redrawn", async () => {
    const { player } = await setUp();
    const sheet = await player.openSheet();
    const once = [`${TAB} .unslotted-tab`, ".sidebar .unslotted-pool", '[data-item-name="Fireball"] .unslotted-tag'];
    for (const parts of [undefined, ["header"], ["spells"], ["unslotted"]]) {
      await player.settled(player.actor.sheet.render({ parts }));
      expect([...once, PIPS].map((selector) => sheet.querySelectorAll(selector).length)).toEqual([1, 1, 1, 0]);
    }
  });

  it.each([
    ["a character", wizard, 27],
    ["an NPC", mage, 73],
  ])("has a bar that takes a change, for %s", async (_, data, max) => {
    const { gm } = await setUp({ data, options: { npcs: true } });
    await gm.openSheet();
    await gm.fill(".sidebar .unslotted-pool input", "-5");
    expect([gm.points(), gm.find(".sidebar .unslotted-pool input").value]).toEqual([max - 5, String(max - 5)]);
  });

  it("follows a change of rules while it is open", async () => {
    const { gm, player } = await setUp({ data: paladin, ruleset: "slots" });
    const sheet = await player.openSheet();
    const seen = [];
    for (const ruleset of ["dmg-points", "slots"]) {
      await gm.configure({ ruleset });
      seen.push([`${TAB} .unslotted-tab`, ".unslotted-pool", PIPS].map((selector) => !!sheet.querySelector(selector)));
    }
    expect(seen).toEqual([
      [true, true, false],
      [false, false, true],
    ]);
  });

  it("offers the GM, and no player, a spell's own price", async () => {
    const { gm, player } = await setUp();
    const entriesFor = ({ client, item }) => {
      const entries = [];
      client.Hooks.callAll("dnd5e.getItemContextOptions", item("Shield"), entries);
      return entries;
    };
    expect([entriesFor(gm).length, entriesFor(player).length]).toEqual([1, 0]);
  });

  it("causes no write or notice of ours when a hit die is spent", async () => {
    const { table, gm, player, join } = await setUp();
    const other = await join("player2");
    await player.settled(player.item("Wizard").update({ "system.hd.spent": 1 }));
    await player.update({ "system.attributes.hp.value": 25 });
    expect(table.counts).toEqual({ writes: 2, messages: 0 });
    for (const user of [gm, player, other]) expect(await user.warnings()).toEqual([]);
  });
});
