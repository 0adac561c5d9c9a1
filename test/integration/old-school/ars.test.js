import { describe, expect, it } from "vitest";
import { seat, textOf } from "../../support/contract.js";
import { actorData, classData, slotFor, spellData } from "../../table/systems/ars/data.js";
import { samples } from "../../table/systems/ars/samples.js";

const [YSOLDE, TAMSIN, , WITCH] = samples;
const HOUR = 3600;

const at = ({ without = [], ...more } = {}) =>
  seat({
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

describe("a click on a memorised spell", () => {
  it("is charged, and then opens ARS's card with no slot to spend", async () => {
    const { player, click, state, sheet, item } = await at();
    await click("Veil");
    expect([spent(state()), sheet().slots]).toEqual([2, 4]);
    expect(player.game.ars.lastCard.item).toBe(item("Veil"));
    expect(player.game.ars.lastCard.slotType).toBeUndefined();
  });

  it("opens no card when the cast is refused", async () => {
    const { player, click, asGm } = await at();
    await asGm("act", "set", { amount: 0 });
    await click("Veil");
    expect(player.game.ars.lastCard).toBeUndefined();
  });

  it("charges a mage/cleric mana for arcane spells, and slots for divine ones", async () => {
    const { click, state, sheet } = await at({ data: TAMSIN, ruleset: "mana" });
    await click("Ember Darts");
    expect([spent(state()), sheet().slots]).toEqual([1, 3]);
    await click("Close Wounds");
    expect([spent(state()), sheet().slots]).toEqual([1, 2]);
  });

  it("charges for a priest's spell that the actor does not own", async () => {
    const bless = spellData("Hearten", 1, { type: "Divine", learned: false });
    const data = actorData({ name: "Priest", classes: [classData("Cleric", 3, { magic: "divine" })] });
    data.system.spellInfo.memorization = { divine: { 1: [slotFor(bless)] } };
    const { gm, player, actor, settled, update, state } = await at({ data });
    await settled(gm.globals.Item.create(bless, { keepId: true }));
    await update({ name: "Priest, prepared again" });
    await settled(player.driver.cast(actor, player.game.items.get(bless._id)));
    expect(spent(state())).toBe(1);
  });

  it("leaves a scroll alone, unless it is an overreach", async () => {
    const scroll = (name, level) => spellData(name, level, { attributes: { type: "Scroll" } });
    const { player, click, state } = await at({ data: mage(5, { items: [scroll("Near", 3), scroll("Far", 4)] }) });
    await click("Near");
    expect(spent(state())).toBe(0);
    await player.answer(true);
    await player.dice(76);
    await click("Far");
    expect(spent(state())).toBe(16);
  });
});

describe("a release with fewer means", () => {
  const adviceFor = async (without) => (await (await at({ without })).gm.notifications()).map(({ message }) => message);

  it.each([
    ["chatRoll", /cast from the Unslotted window/],
    ["longRest", /Rest from the Unslotted window/],
    ["dice", /defence cannot be offered/],
  ])("without %s tells the GM what to use instead", async (means, advice) => {
    expect(await adviceFor([means])).toEqual([expect.stringMatching(advice)]);
  });

  it("is fully playable from our own list with none of them, damage included", async () => {
    const { player, actor, cast, state, lastCard, settled } = await at({
      without: ["chatRoll", "storedSlots", "longRest", "dice"],
    });
    await player.dice(1, 1, 1, 1, 2);
    await cast("Cinder Burst");
    expect(spent(state())).toBe(3);
    expect(textOf(lastCard())).toMatch(/d6 .* 6$/);
    await settled(player.api.rest(actor, "long"));
    expect(spent(state())).toBe(0);
  });

  it("still catches a cast as it marks its slot, and asks for points in its place", async () => {
    const { player, click, state, sheet } = await at({ without: ["chatRoll"], dom: true });
    await player.answer("done", "cast");
    await click("Veil");
    expect([spent(state()), sheet().slots]).toEqual([2, 4]);
  });

  it("charges nothing for a slot that was only ticked by hand, when the dialog is closed", async () => {
    const { player, actor, settled, state, sheet } = await at({ dom: true });
    await player.answer(null);
    await settled(actor.update({ "system.spellInfo.memorization.arcane.2.0.cast": true }));
    expect([spent(state()), sheet().slots]).toEqual([0, 4]);
  });
});

describe("a boosted spell", () => {
  it("is rolled on our card, up to the cap in its own formula", async () => {
    const { player, cast, lastCard } = await at({
      data: { ...YSOLDE, items: [classData("Mage", 9, { magic: "arcane" }), ...YSOLDE.items.slice(1)] },
    });
    await player.dice(...Array(10).fill(3));
    await cast("Cinder Burst", { boost: 3, extra: ["damage"] });
    expect(textOf(lastCard())).toMatch(/d6 \+ 10 .* 40$/);
  });

  it("is left to ARS's own button when no boost changes the roll", async () => {
    const { cast, lastCard } = await at();
    await cast("Cinder Burst", { extra: ["save"] });
    expect(lastCard().rolls).toEqual([]);
  });

  it("under reduced power rolls for a quarter of the level", async () => {
    const { player, cast, lastCard } = await at({ ruleset: "mana" });
    await player.dice(4, 4);
    await cast("Cinder Burst", { limits: ["reduced-power"] });
    expect([textOf(lastCard()).at(-1), await player.diceLeft()]).toEqual(["4", 1]);
  });
});

describe("data as tables type it", () => {
  const quote = async (system, choices, more) => {
    const { player, actor } = await at({ data: mage(5, { memorised: [spellData("Spell", 1, system)] }), ...more });
    return player.api.quote(actor, "Spell", choices);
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
    const { gm, uuid, click, settled, state, sheet } = await at({
      data: mage(5, { memorised: [spellData("Odd", "?")] }),
    });
    await click("Odd");
    expect([spent(state()), sheet().slots]).toEqual([0, 1]);
    await settled(gm.api.configureSpell(gm.actor(uuid).items.getName("Odd"), { level: 3 }));
    await click("Odd");
    expect(spent(state())).toBe(3);
  });

  it("an Invoker's school mana pays for Invocation/Evocation, and not for Illusion, Phantasm", async () => {
    const { click, state } = await at({ ruleset: "mana", options: { fatigue: false } });
    await click("Cinder Burst");
    await click("Veil");
    // 36 from the dice and 3 a level for Intelligence 17. School mana is half of the 36.
    expect(state()).toMatchObject({ points: 51 - 3, schoolPoints: 18 - 5 });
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
    const { state } = await at({ ruleset, data: actorData({ name, classes }) });
    expect(state()?.level).toBe(level);
  });

  it("an NPC with no class casts at the level typed on its sheet", async () => {
    const { state } = await at({ data: WITCH, ruleset: "dmg-points", options: { npcs: true } });
    expect(state()).toMatchObject({ level: 3, points: 14 });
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
    const { gm, asGm, state } = await at({ ruleset: "mana", data: { ...YSOLDE, effects: [effect(value)] } });
    await asGm("act", "setFatigue", { amount: 1 });
    await gm.dice(12);
    await asGm("act", "recover");
    expect(state().fatigue).toBe(fatigue);
  });

  it.each([
    ["makeSaveRollAsync", ["spell"]],
    ["makeSaveRoll", [false, "spell"]],
  ])("%s offers defence, whose points count for that roll only", async (method, args) => {
    const { player, actor, settled, state, lastCard } = await at();
    await player.answer({ amount: 3 });
    await player.dice(11);
    await settled(new player.game.ars.ARSDice(actor)[method](...args));
    expect(textOf(lastCard())).toMatch(/success/);
    expect([spent(state()), actor.effects.size, (await player.dialogs()).length]).toEqual([3, 0, 1]);
  });

  it("asks again when more points are asked for than may be spent", async () => {
    const { player, actor, settled, state, warnings } = await at();
    await player.answer({ amount: 9 }, { amount: 4 });
    await player.dice(11);
    expect(await settled(new player.game.ars.ARSDice(actor).makeSaveRollAsync("spell"))).toMatchObject({ total: 15 });
    expect([spent(state()), (await warnings()).length]).toEqual([4, 1]);
  });
});

describe("a night's rest", () => {
  /** Of a pool of 1,000, an hour of sleep restores 100 and an hour of walking 20. */
  async function drained() {
    const seated = await at({ ruleset: "mana", data: mage(20), options: { maxFormula: "1000" } });
    await seated.asGm("act", "set", { amount: 0 });
    return {
      ...seated,
      member: seated.gm.actor(seated.uuid),
      advance: (hours) => seated.gm.game.time.advance(hours * HOUR),
    };
  }

  it.each([
    ["waits for each member", (rest) => rest],
    ["does not wait", () => undefined],
  ])("counts once when the party's rest %s and then moves the clock", async (_how, wait) => {
    const { member, advance, settled, state } = await drained();
    await wait(member.longRest());
    await settled(advance(8));
    expect(state().points).toBe(800);
  });

  it("does not swallow the hours that follow a rest taken alone", async () => {
    const { member, advance, settled, state } = await drained();
    await settled(member.longRest());
    await settled(advance(1));
    expect(state().points).toBe(820);
  });
});
