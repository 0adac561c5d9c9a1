import { describe, expect, it } from "vitest";
import { setUpCaster, textOf } from "../../support/node.js";
import { actorData, classData, slotFor, spellData } from "../../table/systems/ars/data.js";
import { samples } from "../../table/systems/ars/samples.js";

const [YSOLDE, TAMSIN, , WITCH] = samples;
const HOUR = 3600;

const at = ({ without = [], ...more } = {}) =>
  setUpCaster({
    system: "ars",
    generation: 14,
    data: YSOLDE,
    ruleset: "spell-points",
    settings: { "ars.without": without },
    ...more,
  });
const spent = ({ max, points }) => max - points;
const mage = (level, more) =>
  actorData({ name: "Mage", classes: [classData("Mage", level, { magic: "arcane" })], ...more });

const buttonsOnCard = (user) => [...user.find(".ars-card footer").children].map((each) => each.textContent.trim());

describe("a click on a memorised spell", () => {
  it("casts once for a Ctrl-double-click", async () => {
    const { player } = await at();
    const item = player.item("Veil");
    for (const detail of [1, 2])
      await player.settled(item._chatRoll({ item, sourceActor: player.actor, event: { ctrlKey: true, detail } }));
    expect(spent(player.read())).toBe(2);
  });

  it("is charged, and then opens ARS's card with no slot to spend", async () => {
    const { player } = await at();
    await player.castFromSheet("Veil");
    expect([spent(player.read()), player.stats().slots]).toEqual([2, 4]);
    expect(player.client.game.ars.lastCard.item).toBe(player.item("Veil"));
    expect(player.client.game.ars.lastCard.slotType).toBeUndefined();
  });

  it("opens no card when the cast is refused", async () => {
    const { gm, player } = await at();
    await gm.act("set", { amount: 0 });
    await player.castFromSheet("Veil");
    expect(player.client.game.ars.lastCard).toBeUndefined();
  });

  it("charges a mage/cleric mana for arcane spells, and slots for divine ones", async () => {
    const { player } = await at({ data: TAMSIN, ruleset: "mana" });
    await player.castFromSheet("Ember Darts");
    expect([spent(player.read()), player.stats().slots]).toEqual([1, 3]);
    await player.castFromSheet("Close Wounds");
    expect([spent(player.read()), player.stats().slots]).toEqual([1, 2]);
  });

  it("charges for a priest's spell that the actor does not own", async () => {
    const bless = spellData("Hearten", 1, { type: "Divine", learned: false });
    const data = actorData({ name: "Priest", classes: [classData("Cleric", 3, { magic: "divine" })] });
    data.system.spellInfo.memorization = { divine: { 1: [slotFor(bless)] } };
    const { gm, player } = await at({ data });
    await gm.settled(gm.client.globals.Item.create(bless, { keepId: true }));
    await gm.update({ name: "Priest, prepared again" });
    await player.settled(player.client.driver.cast(player.actor, player.client.game.items.get(bless._id)));
    expect(spent(player.read())).toBe(1);
  });

  it("leaves a scroll alone, unless it is an overreach", async () => {
    const scroll = (name, level) => spellData(name, level, { attributes: { type: "Scroll" } });
    const { player } = await at({ data: mage(5, { items: [scroll("Near", 3), scroll("Far", 4)] }) });
    await player.castFromSheet("Near");
    expect(spent(player.read())).toBe(0);
    await player.client.answer(true);
    await player.client.dice(76);
    await player.castFromSheet("Far");
    expect(spent(player.read())).toBe(16);
  });
});

describe("a release with fewer methods", () => {
  const adviceFor = async (without) =>
    (await (await at({ without })).gm.client.notifications()).map(({ message }) => message);

  it.each([
    ["chatRoll", /cast from the Unslotted window/],
    ["longRest", /Rest from the Unslotted window/],
    ["dice", /defence cannot be offered/],
  ])("without %s tells the GM what to use instead", async (feature, advice) => {
    expect(await adviceFor([feature])).toEqual([expect.stringMatching(advice)]);
  });

  it("is fully playable from our own list with none of them, damage included", async () => {
    const { table, player } = await at({
      without: ["chatRoll", "storedSlots", "longRest", "dice"],
    });
    await player.client.dice(1, 1, 1, 1, 2);
    await player.cast("Cinder Burst");
    expect(spent(player.read())).toBe(3);
    expect(textOf(table.messages.at(-1))).toMatch(/d6 .* 6$/);
    await player.settled(player.api.rest(player.actor, "long"));
    expect(spent(player.read())).toBe(0);
  });

  it("still catches a cast as it marks its slot, and asks for points in its place", async () => {
    const { player } = await at({ without: ["chatRoll"], dom: true });
    await player.client.answer("done", "cast");
    await player.castFromSheet("Veil");
    expect([spent(player.read()), player.stats().slots]).toEqual([2, 4]);
  });

  it("charges nothing for a slot that was only ticked by hand, when the dialog is closed", async () => {
    const { player } = await at({ dom: true });
    await player.client.answer(null);
    await player.settled(player.actor.update({ "system.spellInfo.memorization.arcane.2.0.cast": true }));
    expect([spent(player.read()), player.stats().slots]).toEqual([0, 4]);
  });
});

describe("a boosted spell", () => {
  it("is rolled on our card, up to the cap in its own formula", async () => {
    const { table, player } = await at({
      data: { ...YSOLDE, items: [classData("Mage", 9, { magic: "arcane" }), ...YSOLDE.items.slice(1)] },
    });
    await player.client.dice(...Array(10).fill(3));
    await player.cast("Cinder Burst", { boost: 3, extra: ["damage"] });
    expect(textOf(table.messages.at(-1))).toMatch(/d6 \+ 10 .* 40$/);
  });

  it("has no Damage button on ARS's card, and cannot be undone by the player", async () => {
    const { table, player } = await at({ dom: true });
    await player.cast("Cinder Burst", { boost: 2 }, ...Array(7).fill(2));
    expect(textOf(table.messages.at(-1))).toMatch(/7d6 .* 14$/);
    expect(buttonsOnCard(player)).toEqual(["Cast", "Done"]);
    expect(player.item("Cinder Burst").system.actionGroups[0].actions).toHaveLength(2);
    expect(await player.undo()).toMatchObject({ refused: true });
  });

  it("leaves an unboosted spell to the buttons of ARS's card", async () => {
    const { table, player } = await at({ dom: true });
    await player.castFromSheet("Cinder Burst");
    expect(buttonsOnCard(player)).toEqual(["Cast", "Roll damage", "Done"]);
    await player.click(".ars-card [data-action=cast0]");
    await player.client.dice(1, 2, 3, 4, 5);
    await player.click(".ars-card [data-action=damage1]");
    expect(table.messages.slice(-2).map(textOf)).toEqual(["Casts Cinder Burst .", expect.stringMatching(/15/)]);
  });

  it("is left to ARS's own button when no boost changes the roll", async () => {
    const { table, player } = await at();
    await player.cast("Cinder Burst", { extra: ["save"] });
    expect(table.messages.at(-1).rolls).toEqual([]);
  });

  it("under reduced power rolls for a quarter of the level", async () => {
    const { table, player } = await at({ ruleset: "mana" });
    await player.client.dice(4, 4);
    await player.cast("Cinder Burst", { limits: ["reduced-power"] });
    expect([textOf(table.messages.at(-1)).at(-1), await player.client.diceLeft()]).toEqual(["4", 1]);
  });
});

describe("data as tables type it", () => {
  const quote = async (system, choices, more) => {
    const { player } = await at({ data: mage(5, { memorised: [spellData("Spell", 1, system)] }), ...more });
    return player.api.quote(player.actor, "Spell", choices);
  };

  it.each([
    ["3", "2"],
    [3, "2"],
    ["1 rd.", "5"],
    ["1rd.", "5"],
    ["2 Rounds", "1 round"],
    ["1 turn", "5 rounds"],
  ])("a casting time of %j is %j when hurried", async (castingTime, time) => {
    expect(await quote({ castingTime }, { speed: 1 })).toMatchObject({ refused: false, time });
  });

  it.each(["Special", "2d12 hours", ""])(
    "a casting time of %j switches off only what needs it",
    async (castingTime) => {
      expect(await quote({ castingTime }, { speed: 1 })).toMatchObject({
        refused: true,
        reason: expect.stringMatching(/casting time/i),
      });
      expect(await quote({ castingTime }, { extra: ["save"] })).toMatchObject({ refused: false, cost: 2 });
    },
  );

  it.each([
    ["2", 2],
    ["2nd", 2],
    [" 2 ", 2],
    ["1-3", undefined],
    ["two", undefined],
    [null, undefined],
  ])("a spell level of %j costs %s", async (level, cost) => {
    expect(await quote({ level })).toMatchObject({ refused: cost === undefined, cost });
  });

  it("an unreadable level refuses the cast until it is corrected on the spell", async () => {
    const { gm, player } = await at({
      data: mage(5, { memorised: [spellData("Odd", "?")] }),
    });
    await player.castFromSheet("Odd");
    expect([spent(player.read()), player.stats().slots]).toEqual([0, 1]);
    await gm.settled(gm.api.configureSpell(gm.item("Odd"), { level: 3 }));
    await player.castFromSheet("Odd");
    expect(spent(player.read())).toBe(3);
  });

  it("an Invoker's school mana pays for Invocation/Evocation, and not for Illusion, Phantasm", async () => {
    const { player } = await at({ ruleset: "mana", options: { fatigue: false } });
    await player.castFromSheet("Cinder Burst");
    await player.castFromSheet("Veil");
    // 36 from the dice and 3 a level for Intelligence 17. School mana is half of the 36.
    expect(player.read()).toMatchObject({ points: 51 - 3, schoolPoints: 18 - 5 });
  });
});

describe("classes", () => {
  it.each([
    ["a Diviner", [classData("Diviner", 5)], "mana", 5],
    ["a class in another language", [classData("Magicien", 4, { magic: "arcane" })], "mana", 4],
    ["a paladin below level 9", [classData("Paladin", 8, { magic: "divine", from: 9 })], "dmg-points", undefined],
    ["a paladin of level 10", [classData("Paladin", 10, { magic: "divine", from: 9 })], "dmg-points", 2],
    [
      "a paladin, who is no priest,",
      [classData("Paladin", 10, { magic: "divine", from: 9 })],
      "spell-points",
      undefined,
    ],
    ["a class just added", [classData("Mage", 0, { magic: "arcane" })], "mana", undefined],
    ["a fighter/mage", [classData("Fighter", 7), classData("Mage", 6, { magic: "arcane" })], "mana", 6],
  ])("%s casts at the right level", async (name, classes, ruleset, level) => {
    const { player } = await at({ ruleset, data: actorData({ name, classes }) });
    expect(player.read()?.level).toBe(level);
  });

  it("an NPC with no class casts at the level typed on its sheet", async () => {
    const { player } = await at({ data: WITCH, ruleset: "dmg-points", options: { npcs: true } });
    expect(player.read()).toMatchObject({ level: 3, points: 14 });
  });
});

describe("saves", () => {
  const effect = (value) => ({
    name: "Ring",
    system: { changes: [{ key: "system.mods.saves.all", type: "custom", value, phase: "initial" }] },
  });

  it.each([
    ['{"formula":"2","properties":""}', "none"],
    ['{"formula": "+1", "properties": ""}', "light"],
    ['{"formula":"2","properties":"fire"}', "light"],
  ])("with the effect %s, a 12 against 14 leaves fatigue at %s", async (value, fatigue) => {
    const { gm, player } = await at({ ruleset: "mana", data: { ...YSOLDE, effects: [effect(value)] } });
    await gm.act("setFatigue", { amount: 1 });
    await gm.client.dice(12);
    await gm.act("recover");
    expect(player.read().fatigue).toBe(fatigue);
  });

  it.each([
    ["makeSaveRollAsync", ["spell"]],
    ["makeSaveRoll", [false, "spell"]],
  ])("%s offers defence, whose points count for that roll only", async (method, args) => {
    const { table, player } = await at();
    await player.client.answer({ amount: 3 });
    await player.client.dice(11);
    await player.settled(new player.client.game.ars.ARSDice(player.actor)[method](...args));
    expect(textOf(table.messages.at(-1))).toMatch(/success/);
    expect([spent(player.read()), player.actor.effects.size, (await player.client.dialogs()).length]).toEqual([
      3, 0, 1,
    ]);
  });

  it("asks again when more points are asked for than may be spent", async () => {
    const { player } = await at();
    await player.client.answer({ amount: 9 }, { amount: 4 });
    await player.client.dice(11);
    expect(
      await player.settled(new player.client.game.ars.ARSDice(player.actor).makeSaveRollAsync("spell")),
    ).toMatchObject({ total: 15 });
    expect([spent(player.read()), (await player.warnings()).length]).toEqual([4, 1]);
  });
});

describe("a night's rest", () => {
  /** Of a pool of 1,000, an hour of sleep restores 100 and an hour of walking 20. */
  async function drained() {
    const setUp = await at({ ruleset: "mana", data: mage(20), options: { maxFormula: "1000" } });
    await setUp.gm.act("set", { amount: 0 });
    return { ...setUp, member: setUp.gm.actor, advance: (hours) => setUp.gm.client.game.time.advance(hours * HOUR) };
  }

  it.each([
    ["waits for each member", (rest) => rest],
    ["does not wait", () => undefined],
  ])("counts once when the party's rest %s and then moves the clock", async (_how, wait) => {
    const { player, member, advance } = await drained();
    await wait(member.longRest());
    await player.settled(advance(8));
    expect(player.read().points).toBe(800);
  });

  it("counts once when a calendar ticks during the party's rest", async () => {
    const { gm, member } = await drained();
    await gm.settled(member.longRest());
    await gm.advance(1);
    await gm.advance(8 * HOUR);
    expect(gm.points()).toBe(800);
  });

  it("does not swallow the hours that follow a rest taken alone", async () => {
    const { player, member, advance } = await drained();
    await player.settled(member.longRest());
    await player.settled(advance(1));
    expect(player.read().points).toBe(820);
  });
});
