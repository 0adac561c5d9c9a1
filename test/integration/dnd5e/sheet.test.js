import { describe, expect, it } from "vitest";
import { mage, paladin, wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { seat } from "../../support/dnd5e.js";

const TAB = '.tab-body > [data-application-part="unslotted"]';
const texts = (root, selector) => [...root.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
const tagOf = (sheet, name) =>
  sheet.querySelector(`[data-item-list="spells"] [data-item-name="${name}"] .unslotted-tag`);

describe("the sheet", () => {
  it("shows prices in place of pips, and keeps pact pips", async () => {
    const spells = ["Fire Bolt", "Shield", "Misty Step", "Fireball", spell("Burning Hands", { method: "pact" })];
    const { player } = await seat(character({ classes: { wizard: 5, warlock: 3 }, spells }), { dom: true });
    const sheet = await player.sheet();
    expect(texts(sheet, ".pips .unslotted-tag").map((text) => parseInt(text))).toEqual([2, 3, 5]);
    expect(
      [...sheet.querySelectorAll(".pip")].filter(({ parentElement }) => parentElement.dataset.prop?.includes("spells")),
    ).toHaveLength(2);
    expect(["Fire Bolt", "Fireball", "Burning Hands"].map((name) => tagOf(sheet, name)?.textContent[0])).toEqual([
      undefined,
      "5",
      undefined,
    ]);
  });

  it("marks what a failed check has closed", async () => {
    const { player } = await seat(wizard, { dom: true, ruleset: "mana-check" });
    const sheet = await player.sheet();
    await player.client.dice(1, 1);
    await player.use("Fireball");
    expect(["Haste", "Shield"].map((name) => tagOf(sheet, name).matches(".is-closed"))).toEqual([true, false]);
    expect(tagOf(sheet, "Shield").textContent).toBe("91%");
  });

  it("opens a spell as the clock brings mana back", async () => {
    const { table, gm, player } = await seat(wizard, { dom: true, ruleset: "mana" });
    await gm.client.api.act(gm.actor, "set", { amount: 4 });
    const sheet = await player.sheet();
    expect(tagOf(sheet, "Fireball").matches(".is-closed")).toBe(true);
    await gm.client.game.time.advance(3600);
    await table.settle();
    expect(tagOf(sheet, "Fireball").matches(".is-closed")).toBe(false);
  });

  it("has one tab, one bar and one tag for each spell, however it is redrawn", async () => {
    const { table, player } = await seat(wizard, { dom: true });
    const sheet = await player.sheet();
    for (const parts of [undefined, ["header"], ["spells"], ["unslotted"]]) {
      await player.actor.sheet.render({ parts });
      await table.settle();
      const count = (selector) => sheet.querySelectorAll(selector).length;
      const once = [
        `${TAB} .unslotted-tab`,
        ".sidebar .unslotted-pool",
        '[data-item-name="Fireball"] .unslotted-tag',
        ".items-section .pip",
      ];
      expect(once.map(count)).toEqual([1, 1, 1, 0]);
    }
  });

  it.each([
    ["character", wizard, 27],
    ["NPC", mage, 73],
  ])("of a %s has a bar that takes a change", async (_, data, max) => {
    const { gm } = await seat(data, { dom: true, options: { npcs: true } });
    await gm.sheet();
    await gm.choose(".sidebar .unslotted-pool input", "-5");
    expect([gm.points(), gm.find(".sidebar .unslotted-pool input").value]).toEqual([max - 5, String(max - 5)]);
  });

  it("follows a change of rules while it is open", async () => {
    const { table, gm, player } = await seat(paladin, { dom: true, ruleset: "mana-check" });
    const sheet = await player.sheet();
    const seen = [];
    for (const ruleset of ["dmg-points", "mana-check"]) {
      await gm.client.api.configure({ ruleset });
      await table.settle();
      seen.push(
        [TAB, ".unslotted-pool", ".items-section .pip"].map((selector) => Boolean(sheet.querySelector(selector))),
      );
    }
    expect(seen).toEqual([
      [true, true, false],
      [false, false, true],
    ]);
  });

  it("offers the GM, and no player, a spell's own price", async () => {
    const { gm, player } = await seat(wizard);
    const entriesFor = ({ client, item }) => {
      const entries = [];
      client.Hooks.callAll("dnd5e.getItemContextOptions", item("Shield"), entries);
      return entries;
    };
    expect([entriesFor(gm).length, entriesFor(player).length]).toEqual([1, 0]);
  });
});

describe("the cast dialog", () => {
  const LEVEL = 'dialog [name="spell.slot"]';
  const CAST = 'dialog [data-action="use"]';

  it("prices each level with no word of slots, even when they are empty", async () => {
    const { player } = await seat(wizard, { dom: true });
    await player.update({ "system.spells": { spell1: { value: 0 }, spell2: { value: 0 }, spell3: { value: 0 } } });
    await player.open("Magic Missile");
    const figures = texts(player.find(LEVEL), "option:not([disabled])").map((text) => text.match(/\d+/g).map(Number));
    expect(figures).toEqual([
      [1, 2, 25],
      [2, 3, 24],
      [3, 5, 22],
    ]);
    expect([player.find("dialog .note.warn"), player.find('dialog [name="consume.spellSlot"]')]).toEqual([null, null]);
    await player.choose(LEVEL, "spell2");
    await player.click(CAST);
    expect(player.points()).toBe(24);
  });

  it("keeps its prices current while it stands open", async () => {
    const { table, gm, player } = await seat(wizard, { dom: true });
    await player.open("Fireball");
    await gm.client.api.spend(gm.actor, 7);
    await table.settle();
    expect(player.find(LEVEL).textContent).toContain("15 left");
  });

  it("costs nothing when closed", async () => {
    const { table, player } = await seat(wizard, { dom: true, ruleset: "mana-check" });
    await player.open("Fireball");
    await player.click('dialog [data-action="close"]');
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("has a no-cost choice for rituals, which the card shows", async () => {
    const { player } = await seat(wizard, { dom: true });
    await player.open("Detect Magic");
    await player.choose('dialog [data-name="free"]', true);
    await player.click(CAST);
    expect([player.points(), player.slots()]).toEqual([27, 9]);
    expect(player.card().querySelector(".unslotted-card").textContent).toMatch(/no cost/i);
  });

  it("keeps a boost across a change of level", async () => {
    const { player } = await seat(wizard, { dom: true, ruleset: "spell-points" });
    await player.open("Magic Missile");
    await player.choose('dialog [data-name="boost"]', "1");
    await player.choose(LEVEL, "spell2");
    await player.click(CAST);
    expect(player.read().max - player.points()).toBe(2 + 2);
  });

  it("remembers a spell's limitations", async () => {
    const { player } = await seat(wizard, { dom: true, ruleset: "mana" });
    await player.open("Fireball");
    await player.choose('dialog [data-item="prolonged"]', true);
    await player.click(CAST);
    await player.open("Fireball");
    expect(player.find('dialog [data-item="prolonged"]').checked).toBe(true);
  });

  it("will not cast a closed spell, and takes the way round that it offers", async () => {
    const { table, player } = await seat(wizard, { dom: true, ruleset: "mana-check" });
    await player.client.dice(1, 1, 20, 20);
    await player.use("Shield");
    await player.open("Magic Missile");
    expect(player.find(CAST).disabled).toBe(true);
    await player.click('dialog [data-us="way"]');
    await player.click(CAST);
    expect(table.messages.at(-1).system.spellLevel).toBe(3);
    expect(await player.client.diceLeft()).toBe(0);
  });

  it("goes back to dnd5e's own fields for a pact slot", async () => {
    const { player } = await seat(character({ classes: { wizard: 5, warlock: 3 }, spells: ["Shield"] }), { dom: true });
    await player.open("Shield");
    await player.choose(LEVEL, "pact");
    expect([player.find("dialog .unslotted-cast"), Boolean(player.find('dialog [name="consume.spellSlot"]'))]).toEqual([
      null,
      true,
    ]);
    await player.click(CAST);
    expect([player.points(), player.actor.system.spells.pact.value]).toEqual([27, 1]);
  });

  it("opens for a priced cantrip, and not for a free one", async () => {
    const { gm, player } = await seat(wizard, { dom: true });
    await player.open("Fire Bolt");
    expect(player.find("dialog")).toBeNull();
    await gm.client.api.configureSpell(gm.item("Fire Bolt"), { price: "1" });
    await player.client.table.settle();
    await player.open("Fire Bolt");
    await player.click(CAST);
    expect(player.points()).toBe(26);
  });
});
