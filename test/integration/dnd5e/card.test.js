import { describe, expect, it } from "vitest";
import { textOf } from "../../support/node.js";
import { npc } from "../../table/systems/dnd5e/samples/casters.js";
import { setUpOn, VERSIONS } from "./set-up.js";

const CANTRIP_PRICED = { costs: [1, 2, 3, 5, 6, 7, 9, 10, 11, 13] };

const BUTTONS = {
  undo: '[data-unslotted-action="undo"]',
  consume: '[data-action="consumeResource"]',
  refund: '[data-action="refundResource"]',
};

const lastCard = (user) => user.cards().findLast((card) => card.querySelector(".chat-card"));
const button = (user, name) => lastCard(user).querySelector(BUTTONS[name]);
const press = (user, name) => user.click(button(user, name));
const buttonsShown = (user) => Object.keys(BUTTONS).filter((name) => button(user, name)?.hidden === false);

describe.each(VERSIONS)("dnd5e $systemVersion", (version) => {
  const setUp = setUpOn(version);

  describe("Undo", () => {
    it("stands in for Refund, and Consume pays again at the level that was cast", async () => {
      const { player } = await setUp();
      await player.use("Magic Missile", { spell: { slot: "spell3" } });
      const seen = [[player.points(), ...buttonsShown(player)]];
      for (const name of ["undo", "consume", "undo"]) {
        await press(player, name);
        seen.push([player.points(), ...buttonsShown(player)]);
      }
      expect(seen).toEqual([
        [22, "undo"],
        [27, "consume"],
        [22, "undo"],
        [27, "consume"],
      ]);
      expect(player.stats().slots).toBe(9);
    });

    it("leaves no empty row of buttons where Refund was", async () => {
      const { player } = await setUp();
      await player.use("Fireball");
      const rows = [...lastCard(player).querySelectorAll(".icon-row, .card-buttons")];
      expect(rows.map((row) => row.querySelectorAll("button:not([hidden])").length)).toEqual([2]);
    });

    it("leaves Refund to a cast that spent a slot", async () => {
      const { player } = await setUp({ ruleset: "slots" });
      await player.use("Fireball");
      expect(buttonsShown(player)).toEqual(["refund"]);
    });

    it("is offered for a priced cantrip", async () => {
      const { player } = await setUp({ options: CANTRIP_PRICED });
      await player.use("Fire Bolt");
      expect(player.points()).toBe(26);
      await press(player, "undo");
      expect(player.points()).toBe(27);
    });

    it("lets the GM take back a failed check, and not the player", async () => {
      const { gm, player } = await setUp({ ruleset: "mana-check" });
      await player.client.dice(2, 19);
      await player.use("Fireball");
      expect([buttonsShown(player), player.read().open]).toEqual([[], [1, 2]]);
      await press(gm, "undo");
      expect(player.read().open).toEqual([1, 2, 3]);
    });

    it("gives exhaustion back once", async () => {
      const { gm, player } = await setUp({ ruleset: "mana-check", options: { burnout: true } });
      await player.update({ "system.attributes.exhaustion": 1 });
      await player.client.dice(2, 19, 19, 19);
      await player.use("Fireball");
      await player.use("Fireball", { unslotted: { choices: { burnout: true } } });
      expect(player.actor.system.attributes.exhaustion).toBe(2);
      await press(gm, "undo");
      expect(player.actor.system.attributes.exhaustion).toBe(1);
    });
  });

  describe("Consume", () => {
    it.each([
      ["at no cost", { unslotted: { choices: { free: true } } }],
      ["with no slot by a macro", { consume: { spellSlot: false } }],
    ])("pays for a cast that was made %s", async (_, usage) => {
      const { player } = await setUp();
      await player.use("Fireball", usage);
      expect(player.points()).toBe(27);
      await press(player, "consume");
      expect([player.points(), player.stats().slots]).toEqual([22, 9]);
    });

    it("charges once when the player and the GM both click it", async () => {
      const { table, gm, player } = await setUp();
      await player.use("Fireball", { consume: { spellSlot: false } });
      for (const user of [player, gm]) button(user, "consume").click();
      await table.settle();
      expect([player.points(), gm.points()]).toEqual([22, 22]);
    });

    it("charges a boosted cast its boosted price again", async () => {
      const { player } = await setUp({ ruleset: "spell-points" });
      await player.use("Fireball", { unslotted: { choices: { boost: 1 } } });
      await press(player, "undo");
      await press(player, "consume");
      expect(player.read().max - player.points()).toBe(5);
    });
  });

  describe("our dice", () => {
    const watchDiceSoNice = ({ client }) => {
      const totals = [];
      client.game.dice3d = { showForRoll: async (roll) => void totals.push(roll.total) };
      return totals;
    };

    it("are animated, and cannot be applied as damage", async () => {
      const { player } = await setUp({ ruleset: "mana-check" });
      const animated = watchDiceSoNice(player);
      await player.client.dice(14, 9);
      const { message } = await player.use("Fireball");
      expect(animated).toEqual([9 + 3]);
      expect(message.canApplyDamage).toBe(false);
    });

    it("are not taken for an attack on the caster's targets", async () => {
      const { table, player } = await setUp({ ruleset: "mana" });
      player.client.game.user.targets.add({ name: "Goblin", actor: player.actor });
      await player.cast("Fireball");
      await player.cast("Fireball", {}, 20, 1);
      expect([table.messages.length, player.read().unconscious]).toEqual([2, expect.any(Number)]);
      expect(player.find(".targets-tray")).toBeNull();
    });

    it("do not keep a card on the players' screens once the GM has made it private", async () => {
      const { gm, player } = await setUp({ ruleset: "mana-check" });
      const { message } = await gm.use("Fireball");
      await gm.settled(message.update({ whisper: [gm.client.userId] }));
      expect(player.cards()).toEqual([]);
    });

    it("get a card of ours when the caller wants none of dnd5e's, in the caller's mode", async () => {
      const { table, player } = await setUp({ ruleset: "mana-check" });
      const message = { create: false, rollMode: "blindroll" };
      await player.settled(player.activity("Fireball").use({}, { configure: false }, message));
      expect(table.messages).toMatchObject([{ type: "base", blind: true, rolls: [] }]);
    });
  });

  it.each(["dmg-points", "mana", "mana-check"])("shows players nothing of a private cast under %s", async (ruleset) => {
    const { table, gm, player } = await setUp({ ruleset, options: { npcs: true } });
    const mage = gm.with(await table.addActor(npc({ level: 5, spells: ["Fireball"] })));
    await gm.client.game.settings.set(
      "core",
      ...(version.generation < 14 ? ["rollMode", "gmroll"] : ["messageMode", "gm"]),
    );
    await mage.use("Fireball");
    expect(lastCard(gm).querySelectorAll(".unslotted-card")).toHaveLength(1);
    expect([player.cards(), player.with(mage.uuid).actor.temporaryEffects]).toEqual([[], []]);
  });

  it("uses the GM's name for the pool, and keeps a private balance from other players", async () => {
    const { player, join } = await setUp({ options: { poolName: "Vigour", privateBalance: true } });
    const other = await join("player2");
    await player.use("Fireball");
    const [own, theirs] = [player, other].map((user) => textOf(lastCard(user).querySelector(".unslotted-card")));
    expect(own).toMatch(/5 Vigour.*22/);
    expect(theirs).toContain("5 Vigour");
    expect(theirs).not.toContain("22");
  });

  it("shows no second cost or Undo on the copy that Midi-QOL rerolls damage on", async () => {
    const { player } = await setUp();
    const { message } = await player.use("Fireball");
    const { type, system, flags, content, speaker } = message.toObject();
    const copy = { type, flags, content, speaker, system: { ...system, deltas: undefined } };
    await player.settled(player.client.globals.ChatMessage.create(copy));
    expect(player.cards().map((card) => card.querySelectorAll(".unslotted-card").length)).toEqual([1, 0]);

    await player.click(BUTTONS.undo);
    expect([player.points(), message.system.deltas]).toEqual([27, null]);
  });
});
