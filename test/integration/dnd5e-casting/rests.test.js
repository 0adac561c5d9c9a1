import { describe, expect, it } from "vitest";
import { paladin, wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { onBothVersions, restWith, setUp, setUpAt } from "./dnd5e.js";

const MANA = { ruleset: "mana", options: { fatigue: false } };

/** 4 + 4 × 8 from the dice and 5 × 4 from Intelligence 18 make 56, so resting gives 4 an hour and sleep 8. */
const drained = (world = MANA) => setUpAt(0, wizard, world);

/** dnd5e 6 moves the clock over a group's rest when its calendar is on, whatever the caller asks. */
const CALENDAR = { ...MANA, settings: { "dnd5e.calendarConfig": { enabled: true } } };

const partyOf = ({ id }) => ({ name: "Party", type: "group", system: { members: [{ actor: id }] } });

describe("a rest", () => {
  it.each([
    ["slots", paladin, "mana-check", "Cure Wounds"],
    ["points", wizard, "dmg-points", "Fireball"],
    ["checks", wizard, "mana-check", "Fireball"],
  ])("takes one write and one message with %s", async (_, data, ruleset, spell) => {
    const { table, player } = await setUp(data, { ruleset });
    await player.use(spell);
    table.resetCounts();
    await restWith(player, "long");
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("restores DMG Points when long, and none when short", async () => {
    const { player } = await drained({});
    await restWith(player, "short");
    expect(player.points()).toBe(0);
    await restWith(player, "long");
    expect(player.points()).toBe(27);
  });

  it("lists none of our numbers among its changes", async () => {
    const { table, player } = await drained();
    await restWith(player, "long");
    expect(JSON.stringify(table.messages.at(-1).system)).not.toContain("unslotted");
  });

  it.each([false, true])("counts its hour once, with advanceTime %s", async (advanceTime) => {
    const { gm } = await drained();
    await restWith(gm, "short", { advanceTime });
    expect([gm.points(), gm.client.game.time.worldTime]).toEqual([4, advanceTime ? 3600 : 0]);
  });

  it("counts its hour when a player asks for the clock to move, which dnd5e then does not do", async () => {
    const { player } = await drained();
    await restWith(player, "short", { advanceTime: true });
    expect(player.points()).toBe(4);
  });

  it("counts its hour once when a group moves the clock", async () => {
    const { table, gm } = await drained(CALENDAR);
    const group = gm.with(await table.addActor(partyOf(gm.actor)));
    await restWith(group, "short", { advanceTime: true, autoRest: true });
    expect([gm.points(), gm.client.game.time.worldTime]).toEqual([4, 3600]);
  });

  it("counts its hour once when a group moves the clock and a player answers its request later", async () => {
    const { table, gm, player } = await drained(CALENDAR);
    await restWith(gm.with(await table.addActor(partyOf(gm.actor))), "short", { advanceTime: true });
    const request = player.client.game.messages.contents.at(-1);
    await player.actor.constructor.handleRestRequest(player.actor, request, { ...request.system.data, dialog: false });
    expect([player.points(), gm.client.game.time.worldTime]).toEqual([4, 3600]);
  });

  it("lasts as long as dnd5e's variant says", async () => {
    const { player } = await drained({ ...MANA, settings: { "dnd5e.restVariant": "gritty" } });
    await restWith(player, "short");
    expect(player.points()).toBe(8 * 4);
  });

  it("offers on its card to reopen a band for Hit Dice, the smallest first", async () => {
    const data = character({ classes: { wizard: 2, cleric: 3 }, spells: ["Fireball"] });
    const { gm, player } = await setUp(data, { ruleset: "mana-check", options: { hitDice: true }, dom: true });
    const spent = () => ["Wizard", "Cleric"].map((name) => player.item(name).system.hd.spent);
    await player.client.dice(1, 1);
    await player.use("Fireball");
    await restWith(player, "short");
    const offers = [...player.client.document.querySelectorAll(".chat-message:last-child button")];
    await player.click(offers.find(({ textContent }) => textContent.includes("Hit Dice")));
    expect([player.read().open, spent()]).toEqual([
      [1, 2, 3],
      [2, 1],
    ]);
    await gm.undo(gm.api.history(gm.actor)[0].key);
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
    const { player } = await setUp(wizard);
    const { key } = await player.cast("Fireball");
    const copy = player.actor.toObject();
    await player.undo(key);
    await player.use("Mage Armor");
    await writeBack(player, copy);
    expect(player.read()).toMatchObject({ points: 30, max: 32 });
  });

  it("rolls the new level's dice once", async () => {
    const { table, player } = await setUp(wizard, { ruleset: "mana", options: { levelUp: "roll" } });
    await player.use("Mage Armor");
    const before = player.read().max;
    await player.client.dice(2, 3, 4, 4);
    await writeBack(player, player.actor.toObject());
    await table.settle();
    expect([player.read().max - before, await player.client.diceLeft()]).toEqual([2 + 3 + 4, 2]);
  });
});

onBothVersions("a rest in another shape", (version) => {
  it.each(["8h", -60, 0, undefined, null, NaN, 1e308])(
    "lasts the usual 8 hours with the duration %s",
    async (duration) => {
      const { player } = await drained({ ...MANA, ...version });
      await restWith(player, "long", { duration });
      expect(player.pool()).toBe("56/56");
      expect(await player.cast("Mage Armor")).toMatchObject({ refused: false });
    },
  );

  it("lasts as long as a number typed as text says", async () => {
    const { player } = await drained({ ...MANA, ...version });
    await restWith(player, "short", { duration: "120" });
    expect(player.points()).toBe(8);
  });

  const thirdTypes = () =>
    Hooks.once("setup", () => {
      const { restTypes } = CONFIG.DND5E;
      restTypes.extended = { ...restTypes.long, label: "Extended Rest" };
      restTypes.breather = { label: "Breather", duration: { normal: 30 } };
    });
  const modules = [{ id: "more-rests", script: thirdTypes }];

  it("is a long one if it refills slots", async () => {
    const { player } = await setUpAt(3, wizard, { ...version, modules });
    await restWith(player, "breather");
    expect(player.pool()).toBe("3/27");
    await restWith(player, "extended");
    expect(player.pool()).toBe("27/27");
  });

  it("counts its time once when it is of a third type and moves the clock", async () => {
    const { gm } = await drained({ ...MANA, ...version, modules });
    await restWith(gm, "breather", { advanceTime: true });
    expect([gm.points(), gm.client.game.time.worldTime]).toEqual([2, 1800]);
  });

  /** Rest Recovery's prompt: it moves the clock if it is set to, and then posts a request with no group. */
  async function promptAndAnswer({ gm, player }, type, seconds) {
    await gm.run(
      async (_actor, type, seconds) => {
        if (seconds) await game.time.advance(seconds);
        await ChatMessage.create({ type: "request", system: { handler: "rest", data: { type } } });
      },
      type,
      seconds,
    );
    const request = player.client.game.messages.contents.findLast(({ type }) => type === "request");
    await player.settled(player.actor.constructor.handleRestRequest(player.actor, request, { type, dialog: false }));
  }

  it.each([3600, 0])("gives a short rest's 4 mana when a prompt has first moved the clock by %i", async (seconds) => {
    const users = await drained({ ...MANA, ...version });
    await promptAndAnswer(users, "short", seconds);
    expect(users.player.points()).toBe(4);
  });

  it("gives a prompted long rest its 8 hours, whatever the GM's last rest was", async () => {
    const users = await drained({ ...MANA, ...version });
    await restWith(users.gm, "short", { advanceTime: true });
    await promptAndAnswer(users, "long", 8 * 3600);
    expect(users.player.pool()).toBe("56/56");
  });

  it("does not take an earlier rest's hour for a prompted one's", async () => {
    const users = await drained({ ...MANA, ...version });
    await restWith(users.gm, "short", { advanceTime: true });
    await promptAndAnswer(users, "short", 0);
    expect(users.player.points()).toBe(8);
  });

  it("offers no Undo on its card, since hit points and the rest would stay", async () => {
    const { gm } = await setUpAt(3, wizard, { ...version, dom: true });
    await restWith(gm, "long");
    expect(gm.cards().at(-1).querySelector(".unslotted-card")).not.toBeNull();
    expect(gm.cards().at(-1).querySelector("[data-unslotted-action=undo]")).toBeNull();
  });

  it("takes back the recovery saves that it earned when the GM undoes it from the history", async () => {
    const { gm } = await setUp(wizard, { ...version, ruleset: "mana" });
    await gm.cast("Fireball");
    const before = gm.read();
    const { key } = await gm.rest("long", 20, 20, 20);
    expect(gm.read().fatigue).toBe("none");
    await gm.undo(key);
    expect(gm.read()).toEqual({ ...before, fatigue: "heavy" });
  });
});

onBothVersions("a wild shape", (version) => {
  const druid = character({ classes: { druid: 5 }, spells: ["Cure Wounds", "Revivify"] });

  /** dnd5e makes the shape a second actor, with a copy of the original's flags. */
  async function changeShape({ table, gm }) {
    const { flags, ...data } = gm.actor.toObject();
    const dnd5e = { isPolymorphed: true, originalActor: gm.actor.id, transformOptions: {} };
    return gm.with(await table.addActor({ ...data, _id: "WildShape0000000", flags: { ...flags, dnd5e } }));
  }
  const revert = (shape) =>
    shape.run((actor) => Hooks.callAll("dnd5e.revertOriginalForm", actor, {}) && actor.delete());

  it("keeps what was spent in it, and what was undone on the original", async () => {
    const users = await setUp(druid, version);
    const { gm } = users;
    const { key } = await gm.cast("Revivify");
    const shape = await changeShape(users);
    await shape.use("Cure Wounds");
    expect([shape.points(), gm.points(), shape.stats().slots]).toEqual([20, 20, 9]);
    await gm.undo(key);
    await revert(shape);
    expect(gm.points()).toBe(25);
  });

  it("keeps a long rest taken on the original", async () => {
    const users = await setUp(druid, { ...version, ruleset: "mana-check" });
    await users.gm.cast("Revivify", {}, 1, 1);
    const shape = await changeShape(users);
    await restWith(users.gm, "long");
    await revert(shape);
    expect(users.gm.read().open).toEqual([1, 2, 3]);
  });

  it("counts a rest taken in it once", async () => {
    const users = await setUpAt(0, druid, { ...version, options: { shortRest: "3" } });
    const shape = await changeShape(users);
    await restWith(shape, "short");
    await revert(shape);
    expect(users.gm.points()).toBe(3);
  });
});
