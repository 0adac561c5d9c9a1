import { describe, expect, it } from "vitest";
import { textOf } from "../../support/node.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { setUpOn, VERSIONS } from "./set-up.js";

const LEVEL = 'dialog [name="spell.slot"]';
const CAST = 'dialog [data-action="use"]';
const SLOT_BOX = 'dialog [name="consume.spellSlot"]';

const levels = (user) => [...user.find(LEVEL).querySelectorAll("option:not([disabled])")].map(textOf);

describe.each(VERSIONS)("the usage dialog of dnd5e $systemVersion", (version) => {
  const setUp = setUpOn(version);

  it("prices the other levels, with no word of slots even when they are empty", async () => {
    const { player } = await setUp();
    await player.update({ "system.spells": { spell1: { value: 0 }, spell2: { value: 0 }, spell3: { value: 0 } } });
    await player.openUsage("Magic Missile");
    expect(levels(player)).toEqual(["1st Level", "2nd Level: 3 pts", "3rd Level: 5 pts"]);
    expect([player.find("dialog .note.warn"), player.find(SLOT_BOX)]).toEqual([null, null]);
    await player.fill(LEVEL, "spell2");
    expect(levels(player)).toEqual(["1st Level: 2 pts", "2nd Level", "3rd Level: 5 pts"]);
    await player.click(CAST);
    expect(player.points()).toBe(24);
  });

  it("opens at the spell's own level when only that level's idle slots are empty", async () => {
    const { table, player } = await setUp();
    await player.update({ "system.spells.spell1.value": 0 });
    const before = player.points();
    await player.openUsage("Magic Missile");
    await player.click(CAST);
    expect([before - player.points(), table.messages.at(-1).system.scaling ?? 0]).toEqual([2, 0]);
  });

  it("follows the pool while it stands open", async () => {
    const { gm, player } = await setUp();
    await player.openUsage("Fireball");
    const seen = [];
    for (const amount of [4, 5]) {
      await gm.act("set", { amount });
      seen.push(player.find(CAST).disabled);
    }
    expect(seen).toEqual([true, false]);
  });

  it("costs nothing when closed", async () => {
    const { table, player } = await setUp({ ruleset: "mana-check" });
    await player.openUsage("Fireball");
    await player.click('dialog [data-action="close"]');
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("casts a ritual that is not prepared as a ritual, for nothing", async () => {
    const { player } = await setUp();
    await player.openUsage("Detect Magic");
    expect(player.find('dialog input[data-name="ritual"]').checked).toBe(true);
    await player.click(CAST);
    expect([player.points(), player.stats().slots]).toEqual([27, 9]);
    expect(textOf(player.find(".unslotted-card"))).toMatch(/ritual/i);
  });

  it("keeps a boost across a change of level, and counts it in each level's price", async () => {
    const { player } = await setUp({ ruleset: "spell-points" });
    await player.openUsage("Flaming Sphere");
    await player.fill('dialog input[data-name="boost"]', "1");
    expect(levels(player)[1]).toBe("3rd Level: 5 pts");
    await player.fill(LEVEL, "spell3");
    await player.click(CAST);
    expect(player.read().max - player.points()).toBe(3 + 2);
  });

  it("remembers a spell's limitations", async () => {
    const { player } = await setUp({ ruleset: "mana" });
    await player.openUsage("Fireball");
    await player.fill('dialog [data-item="prolonged"]', true);
    await player.click(CAST);
    await player.openUsage("Fireball");
    expect(player.find('dialog [data-item="prolonged"]').checked).toBe(true);
  });

  it("will not cast a closed spell, and takes the way round that it offers", async () => {
    const { table, player } = await setUp({ ruleset: "mana-check" });
    await player.cast("Shield", {}, 1, 1, 20, 20);
    await player.openUsage("Magic Missile");
    expect(player.find(CAST).disabled).toBe(true);
    await player.click('dialog [data-unslotted-action="way"]');
    await player.click(CAST);
    expect([table.messages.at(-1).system.scaling, await player.client.diceLeft()]).toEqual([2, 0]);
  });

  it("goes back to dnd5e's own fields for a pact slot", async () => {
    const { player } = await setUp({ data: character({ classes: { wizard: 5, warlock: 3 }, spells: ["Shield"] }) });
    await player.openUsage("Shield");
    await player.fill(LEVEL, "pact");
    expect([!!player.find("dialog .unslotted-cast"), !!player.find(SLOT_BOX)]).toEqual([false, true]);
    await player.click(CAST);
    expect([player.points(), player.actor.system.spells.pact.value]).toEqual([27, 1]);
  });

  it("opens for a priced cantrip, and not for a free one", async () => {
    const { gm, player } = await setUp();
    expect(await player.openUsage("Fire Bolt")).toBeNull();
    await gm.settled(gm.api.configureSpell(gm.item("Fire Bolt"), { price: "1" }));
    await player.openUsage("Fire Bolt");
    await player.click(CAST);
    expect(player.points()).toBe(26);
  });

  describe("with custom rules", () => {
    const surge = { name: "Surge", when: "chosen", then: [{ damage: "2" }] };
    const overcast = { name: "Overcast", when: "short", above: 1, then: [{ exhaustion: "1" }] };

    it.each([
      ["slots", 8],
      ["free", 9],
    ])("has a chosen rule's box on %s", async (ruleset, slots) => {
      const { player } = await setUp({ ruleset, rules: { customRules: [surge] } });
      await player.openUsage("Fireball");
      await player.fill('dialog input[data-name="rule:Surge"]', true);
      await player.click(CAST);
      expect(player.stats()).toMatchObject({ hp: 30, slots });
    });

    it("offers the levels that a rule allows past the slots", async () => {
      const { table, player } = await setUp({ ruleset: "slots", rules: { customRules: [overcast] } });
      await player.update({ "system.spells.spell3.value": 0 });
      await player.openUsage("Fireball");
      expect(levels(player)).toEqual(["3rd Level (0 Slots)", "4th Level"]);
      expect(player.find("dialog .note.warn")).toBeNull();
      await player.fill(LEVEL, "spell4");
      await player.client.answer(true);
      await player.click(CAST);
      expect([player.actor.system.attributes.exhaustion, table.messages.at(-1).system.scaling]).toEqual([1, 1]);
    });

    it("falls back on a higher slot, as dnd5e does, where no rule allows the empty one", async () => {
      const { player } = await setUp({ ruleset: "slots", rules: { customRules: [surge] } });
      await player.update({ "system.spells.spell1.value": 0 });
      await player.openUsage("Magic Missile");
      expect(levels(player)).toEqual(["2nd Level (3 Slots)", "3rd Level (2 Slots)"]);
      await player.click(CAST);
      expect(player.actor.system.spells.spell2.value).toBe(2);
    });
  });
});
