import { describe, expect, it } from "vitest";
import { paladin, wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { seat } from "../../support/dnd5e.js";

const MANA = { ruleset: "mana", options: { fatigue: false } };

/** 4 + 4 × 8 from the dice and 5 × 4 from Intelligence 18 make 56, so resting gives 4 an hour and sleep 8. */
async function drained(world = MANA) {
  const seated = await seat(wizard, world);
  await seated.gm.client.api.act(seated.gm.actor, "set", { amount: 0 });
  await seated.table.settle();
  return seated;
}

const partyOf = ({ id }) => ({ name: "Party", type: "group", system: { members: [{ actor: id }] } });

describe("a rest", () => {
  it.each([
    ["slots", paladin, "mana-check", "Cure Wounds"],
    ["points", wizard, "dmg-points", "Fireball"],
    ["checks", wizard, "mana-check", "Fireball"],
  ])("takes one write and one message with %s", async (_, data, ruleset, spell) => {
    const { table, player } = await seat(data, { ruleset });
    await player.use(spell);
    table.resetCounts();
    await player.rest("long");
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("restores DMG Points when long, and none when short", async () => {
    const { player } = await drained({});
    await player.rest("short");
    expect(player.points()).toBe(0);
    await player.rest("long");
    expect(player.points()).toBe(27);
  });

  it("lists none of our numbers among its changes", async () => {
    const { table, player } = await drained();
    await player.rest("long");
    expect(JSON.stringify(table.messages.at(-1).system)).not.toContain("unslotted");
  });

  it.each([false, true])("counts its hour once, with advanceTime %s", async (advanceTime) => {
    const { gm } = await drained();
    await gm.rest("short", { advanceTime });
    expect([gm.points(), gm.client.game.time.worldTime]).toEqual([4, advanceTime ? 3600 : 0]);
  });

  it("counts its hour when a player asks for the clock to move, which dnd5e then does not do", async () => {
    const { player } = await drained();
    await player.rest("short", { advanceTime: true });
    expect(player.points()).toBe(4);
  });

  it("counts its hour once when a group moves the clock", async () => {
    const { table, gm, hold } = await drained();
    const group = hold(await table.addActor(partyOf(gm.actor)));
    await group.rest("short", { advanceTime: true, autoRest: true });
    expect([gm.points(), gm.client.game.time.worldTime]).toEqual([4, 3600]);
  });

  it("counts its hour once when a group moves the clock and a player answers its request later", async () => {
    const { table, gm, player, hold } = await drained();
    await hold(await table.addActor(partyOf(gm.actor))).rest("short", { advanceTime: true });
    const request = player.client.game.messages.contents.at(-1);
    await player.actor.constructor.handleRestRequest(player.actor, request, { ...request.system.data, dialog: false });
    expect([player.points(), gm.client.game.time.worldTime]).toEqual([4, 3600]);
  });

  it("lasts as long as dnd5e's variant says", async () => {
    const { player } = await drained({ ...MANA, settings: { "dnd5e.restVariant": "gritty" } });
    await player.rest("short");
    expect(player.points()).toBe(8 * 4);
  });

  it("offers on its card to reopen a band for Hit Dice, the smallest first", async () => {
    const data = character({ classes: { wizard: 2, cleric: 3 }, spells: ["Fireball"] });
    const { gm, player } = await seat(data, { ruleset: "mana-check", options: { hitDice: true }, dom: true });
    const spent = () => ["Wizard", "Cleric"].map((name) => player.item(name).system.hd.spent);
    await player.client.dice(1, 1);
    await player.use("Fireball");
    await player.rest("short");
    const offers = [...player.client.document.querySelectorAll(".chat-message:last-child button")];
    await player.click(offers.find(({ textContent }) => textContent.includes("Hit Dice")));
    expect([player.read().open, spent()]).toEqual([
      [1, 2, 3],
      [2, 1],
    ]);
    await gm.undo(gm.client.api.history(gm.actor)[0].key);
    expect([player.read().open, spent()]).toEqual([
      [1, 2],
      [0, 0],
    ]);
  });
});

describe("a level-up", () => {
  /** dnd5e's last step: it offers the stale copy to listeners, then writes all of it back. */
  async function writeBack({ actor, client }, copy) {
    const updates = { flags: copy.flags };
    client.Hooks.call("dnd5e.preAdvancementManagerComplete", {}, updates, [], [], []);
    await actor.update(updates);
    await actor.itemTypes.class[0].update({ "system.levels": 6 });
  }

  it("keeps the casts and undos made while its window was open", async () => {
    const { player } = await seat(wizard);
    const { key } = await player.cast("Fireball");
    const copy = player.actor.toObject();
    await player.undo(key);
    await player.use("Mage Armor");
    await writeBack(player, copy);
    expect(player.read()).toMatchObject({ points: 30, max: 32 });
  });

  it("rolls the new level's dice once", async () => {
    const { table, player } = await seat(wizard, { ruleset: "mana", options: { levelUp: "roll" } });
    await player.use("Mage Armor");
    const before = player.read().max;
    await player.client.dice(2, 3, 4, 4);
    await writeBack(player, player.actor.toObject());
    await table.settle();
    expect([player.read().max - before, await player.client.diceLeft()]).toEqual([2 + 3 + 4, 2]);
  });
});

it("leaving a wild shape keeps what was spent in it", async () => {
  const { table, gm, hold } = await seat(character({ classes: { druid: 5 }, spells: ["Cure Wounds"] }));
  await gm.use("Cure Wounds");
  const { flags, ...data } = gm.actor.toObject();
  const dnd5e = { isPolymorphed: true, originalActor: gm.actor.id, transformOptions: {} };
  const form = hold(await table.addActor({ ...data, _id: "WildShape0000000", flags: { ...flags, dnd5e } }));
  await form.use("Cure Wounds");
  gm.client.Hooks.callAll("dnd5e.revertOriginalForm", form.actor, {});
  await table.settle();
  expect(gm.points()).toBe(27 - 2 - 2);
});
