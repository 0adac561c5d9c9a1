import { describe, expect, it } from "vitest";
import { wizard } from "../../table/systems/dnd5e/samples.js";
import { seat } from "../../support/dnd5e.js";

const CANTRIP_PRICED = { costs: [1, 2, 3, 5, 6, 7, 9, 10, 11, 13] };

const shown = (hands) =>
  ["consumeResource", "refundResource"].filter((action) => hands.button(action)?.hidden === false);

describe.each([13, 14])("dnd5e's own buttons on v%i", (generation) => {
  it("refund, pay and refund again, at the level that was cast", async () => {
    const { player } = await seat(wizard, { dom: true, generation });
    await player.use("Magic Missile", { spell: { slot: "spell3" } });
    const seen = [[player.points(), ...shown(player)]];
    for (const action of ["refundResource", "consumeResource", "refundResource"]) {
      await player.click(player.button(action));
      seen.push([player.points(), ...shown(player)]);
    }
    const [paid, unpaid] = [
      [22, "refundResource"],
      [27, "consumeResource"],
    ];
    expect(seen).toEqual([paid, unpaid, paid, unpaid]);
    expect(player.slots()).toBe(9);
  });
});

describe("Consume", () => {
  it.each([
    ["at no cost", { unslotted: { choices: { free: true } } }],
    ["with no slot by a macro", { consume: { spellSlot: false } }],
  ])("pays for a cast that was made %s", async (_, usage) => {
    const { player } = await seat(wizard, { dom: true });
    await player.use("Fireball", usage);
    expect(player.points()).toBe(27);
    await player.click(player.button("consumeResource"));
    expect([player.points(), player.slots()]).toEqual([22, 9]);
  });

  it("charges once when the player and the GM both click it", async () => {
    const { table, gm, player } = await seat(wizard, { dom: true });
    await player.use("Fireball", { consume: { spellSlot: false } });
    for (const hands of [player, gm]) hands.button("consumeResource").click();
    await table.settle();
    expect([player.points(), gm.points()]).toEqual([22, 22]);
  });

  it("charges a boosted cast its boosted price again", async () => {
    const { player } = await seat(wizard, { dom: true, ruleset: "spell-points" });
    await player.use("Fireball", { unslotted: { choices: { boost: 1 } } });
    await player.click(player.button("refundResource"));
    await player.click(player.button("consumeResource"));
    expect(player.read().max - player.points()).toBe(5);
  });
});

describe("Refund", () => {
  it("is offered for a priced cantrip", async () => {
    const { player } = await seat(wizard, { dom: true, options: CANTRIP_PRICED });
    await player.use("Fire Bolt");
    expect(player.points()).toBe(26);
    await player.click(player.button("refundResource"));
    expect(player.points()).toBe(27);
  });

  it("lets the GM take back a failed check, and not the player", async () => {
    const { gm, player } = await seat(wizard, { dom: true, ruleset: "mana-check" });
    await player.client.dice(2, 19);
    await player.use("Fireball");
    expect(shown(player)).toEqual([]);
    await player.click(player.button("refundResource"));
    expect(player.read().open).toEqual([1, 2]);
    await gm.click(gm.button("refundResource"));
    expect(player.read().open).toEqual([1, 2, 3]);
  });

  it("gives a toll back once", async () => {
    const { gm, player } = await seat(wizard, { dom: true, ruleset: "mana-check", options: { burnout: true } });
    await player.update({ "system.attributes.exhaustion": 1 });
    await player.client.dice(2, 19, 19, 19);
    await player.use("Fireball");
    await player.use("Fireball", { unslotted: { choices: { burnout: true } } });
    expect(player.actor.system.attributes.exhaustion).toBe(2);
    await gm.click(gm.button("refundResource"));
    expect(player.actor.system.attributes.exhaustion).toBe(1);
  });

  it("turns into Consume after our own undo", async () => {
    const { player } = await seat(wizard, { dom: true });
    const { key } = await player.cast("Fireball");
    await player.undo(key);
    expect(shown(player)).toEqual(["consumeResource"]);
  });
});

describe("the card", () => {
  it("carries the check as a real roll", async () => {
    const { player } = await seat(wizard, { ruleset: "mana-check" });
    await player.client.dice(14, 9);
    const { message } = await player.use("Fireball");
    expect(message.rolls.map(({ total }) => total)).toEqual([9 + 3]);
  });

  it.each([
    [13, "rollMode", "gmroll"],
    [14, "messageMode", "gm"],
  ])("shows a player nothing of a private cast on v%i", async (generation, setting, mode) => {
    const { table, gm, player } = await seat(wizard, { ruleset: "mana-check", dom: true, generation });
    await gm.client.game.settings.set("core", setting, mode);
    await gm.use("Fireball");
    expect(table.messages.at(-1).rolls).toEqual([]);
    expect(player.find(".chat-message")).toBeNull();
    expect(gm.card().querySelectorAll(".unslotted-card")).toHaveLength(1);
  });

  it("keeps the caller's roll mode when it is our own", async () => {
    const { table, player } = await seat(wizard, { ruleset: "mana-check" });
    await player.activity("Fireball").use({}, { configure: false }, { create: false, rollMode: "blindroll" });
    await table.settle();
    expect(table.messages).toMatchObject([{ blind: true, rolls: [] }]);
  });

  it("is our own when the caller wants none of dnd5e's, so that a check is never rolled unseen", async () => {
    const { table, player } = await seat(wizard, { ruleset: "mana-check" });
    await player.activity("Fireball").use({}, { configure: false }, { create: false });
    await table.settle();
    expect(table.messages.map(({ type, rolls }) => [type, rolls.length])).toEqual([["base", 1]]);
  });
});
