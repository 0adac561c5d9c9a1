import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

/** What the rules do that only Foundry can show. The rules themselves are tested beside their source. */

async function tired(amount, more) {
  const caster = await setUpCaster({ ruleset: "mana", ...more });
  await caster.gm.act("setFatigue", { amount });
  return caster;
}

describe.each([13, 14])("the status of fatigue, on Foundry %i", (generation) => {
  const stats = ({ system: { attack, ac, movement } }) => [attack, ac, movement];

  it.each([
    [1, [0, 10, 9]],
    [2, [-1, 10, 6]],
    [3, [-2, 11, 3]],
    [4, [-4, 13, 1]],
  ])("of category %i makes attack, Armour Class and movement %j, until it lifts", async (amount, expected) => {
    const { gm, player } = await tired(amount, { generation });
    expect(stats(player.actor)).toEqual(expected);
    await gm.act("setFatigue", { amount: 0 });
    expect(stats(player.actor)).toEqual([0, 10, 12]);
    expect(player.actor.effects.size).toBe(0);
  });

  it("clears the fatigue when the GM removes it, and comes back when a player does", async () => {
    const { gm, player } = await tired(3, { generation });
    await player.settled(player.actor.effects.contents[0].delete());
    expect([player.read().fatigue, player.actor.effects.size]).toEqual(["heavy", 1]);
    await gm.settled(gm.actor.effects.contents[0].delete());
    expect([player.read().fatigue, player.actor.effects.size]).toEqual(["none", 0]);
  });
});

it("a mortal cast shows as Dead or Unconscious for as long as that holds", async () => {
  const { gm, player } = await tired(4, { spells: [1] });
  const shown = () => ["dead", "unconscious"].filter((status) => player.actor.statuses.has(status));
  const { key } = await player.cast("Spell 1", {}, 13);
  expect([shown(), player.actor.system.hp.value]).toEqual([["dead"], 0]);
  await gm.undo(key);
  expect([shown(), player.actor.system.hp.value]).toEqual([[], 20]);
  await player.cast("Spell 1", {}, 14, 3);
  expect(shown()).toEqual(["unconscious"]);
  await gm.advance(180);
  expect(shown()).toEqual([]);
});

it("two tabs of one GM roll a save once, and post one card that tells the truth", async () => {
  const { table, gm, player } = await tired(3);
  await player.act("activity", { target: "resting" });
  await (await table.join("gm")).dice(1);
  await gm.client.dice(20);
  table.resetCounts();
  await gm.advance(600);
  const { card, cards } = table.messages.at(-1).flags.unslotted;
  const { code } = (card ?? cards[0]).lines[0];
  expect(table.counts.messages).toBe(1);
  expect(player.read().fatigue).toBe(code === "card.recovery.eased" ? "moderate" : "heavy");
});

it.each(["3 + 1d6 - 1d4", "1d4x", "12 / (1d4)", "8 + 1d6 - (1 + 1d6)", "pow(10, 308)"])(
  "refuses a price of %s on saving",
  async (price) => {
    const { gm } = await setUpCaster();
    await expect(gm.addSpell({ level: 1, notes: { price } })).rejects.toThrow("spell.price");
  },
);

it("refuses a maximum past the limit on saving", async () => {
  const { gm, player } = await setUpCaster();
  await expect(gm.configure({ options: { maxFormula: "pow(10, 308)" } })).rejects.toThrow("maxFormula");
  expect(player.read().max).toBe(27);
});
