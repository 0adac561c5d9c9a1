import { describe, expect, it } from "vitest";
import { rollsOf, setUpCaster } from "../../../../test/unit/support/caster.js";

const casterOf = (caster, options) =>
  setUpCaster("spell-points", { int: 10, ...caster }, { levelUp: "max", ...options });

describe("the pool", () => {
  it.each([
    [1, 4],
    [4, 22],
    [8, 54],
    [10, 74],
    [14, 114],
    [20, 186],
  ])("is at most, at level %i, %i", async (level, max) => {
    expect((await casterOf({ level, int: 9 })).read().max).toBe(max);
  });

  it("rounds an average up at each level", async () => {
    expect((await casterOf({ level: 5, int: 9 }, { levelUp: "average" })).read().max).toBe(3 + 4 + 4 + 4 + 5);
  });

  it.each([
    [10, 1],
    [15, 1],
    [16, 2],
    [17, 2],
    [18, 3],
    [19, 4],
  ])("gains for a score of %i, %i a level: Intelligence for a wizard, Wisdom for a priest", async (score, bonus) => {
    expect((await casterOf({ level: 5, int: score, wis: 3 })).read().max).toBe(30 + 5 * bonus);
    expect((await casterOf({ class: "priest", level: 5, int: 3, wis: score })).read().max).toBe(30 + 5 * bonus);
  });

  it("gains 2 a level for a specialist, with no pool of its own", async () => {
    const state = (await casterOf({ level: 5, school: "illusion" })).read();
    expect([state.max, state.schoolMax]).toEqual([45, undefined]);
  });

  it.each([
    ["wizard", 4 + 3 * 2 + 3 * 3 + 2 * 4 + 5],
    ["priest", 4 + 4 * 2 + 3 * 3 + 2 * 4 + 5],
  ])("of a level 9 %s is, with `minimumPool`, at least %i", async (calling, max) => {
    const caster = { class: calling, level: 9, int: 9, wis: 9, rolls: rollsOf(1, 1, 9) };
    expect((await setUpCaster("spell-points", caster)).read().max).toBe(9);
    expect((await setUpCaster("spell-points", caster, { minimumPool: true })).read().max).toBe(max);
  });
});

describe("memory", () => {
  it("holds as many spells of a level as Table 4 allows", async () => {
    const wizard = await casterOf({ level: 1, int: 9 });
    const outcomes = [];
    for (const name of "ABCDEFG")
      outcomes.push((await wizard.prepare(wizard.spell({ level: 1, name, prepared: false }))).code);
    expect(outcomes).toEqual([...Array(6).fill(undefined), "tooManyHeld"]);
  });

  it("is not changed in combat", async () => {
    const wizard = await casterOf({ level: 1 });
    await wizard.fight();
    expect(await wizard.prepare(wizard.spell({ level: 1, prepared: false }))).toMatchObject({ code: "fighting" });
  });

  it("loses its highest level for each full day without study, under `forgetting`", async () => {
    const wizard = await casterOf({ level: 5 }, { forgetting: true });
    const spells = [wizard.spell({ level: 1, time: "1" }), wizard.spell({ level: 3, time: "3" })];
    const times = () => spells.map((spell) => wizard.quote(spell).time);
    await wizard.advance(86_399);
    expect(times()).toEqual(["1", "3"]);
    await wizard.advance(1);
    expect(times()).toEqual(["1", "6"]);
    await wizard.advance(86_400);
    expect(times()).toEqual(["2", "6"]);
    await wizard.act("study");
    expect(times()).toEqual(["1", "3"]);
  });

  it("loses nothing by default", async () => {
    const wizard = await casterOf({ level: 5 });
    const spell = wizard.spell({ level: 3, time: "3" });
    await wizard.cast(spell);
    await wizard.advance(10 * 86_400);
    await wizard.configure({ options: { forgetting: true } });
    expect(wizard.quote(spell).time).toBe("3");
  });

  it("needs read magic for a spell never learned, except of a priest", async () => {
    const wizard = await casterOf({ level: 5 });
    const spell = wizard.spell({ level: 2, time: "2", learned: false, prepared: false });
    expect(wizard.quote(spell).code).toBe("readMagic");
    expect(wizard.quote(spell, { readMagic: true })).toMatchObject({ cost: 2, time: "4" });
    expect(await wizard.prepare(spell)).toMatchObject({ code: "unlearned" });
    const priest = await casterOf({ class: "priest", level: 5 });
    expect(priest.quote(priest.spell({ level: 2, learned: false })).refused).toBe(false);
  });
});

describe("overreach", () => {
  it("asks first, naming both chances", async () => {
    const wizard = await casterOf({ level: 8 });
    const quote = wizard.quote(wizard.spell({ level: 5, time: "5" }));
    expect(quote).toMatchObject({ cost: 20, time: "10" });
    expect(quote.risks).toEqual([expect.stringMatching(/75% chance to fizzle.*15% chance.*Intelligence/)]);
  });

  it("drains the casting ability, spends the points, starts the wait, and can be undone", async () => {
    const wizard = await casterOf({ level: 8, int: 18 });
    const cast = await wizard.cast(wizard.spell({ level: 5, time: "5" }), { speed: 2 }, 75, 15);
    expect(cast).toMatchObject({ fizzled: true, cost: 22 });
    expect([wizard.actor.creature.scores.int, wizard.read().wait, wizard.read().points]).toEqual([17, 2, 48]);
    await wizard.gm.undo(cast.key);
    expect([wizard.actor.creature.scores.int, wizard.read().wait, wizard.read().points]).toEqual([18, 0, 78]);
  });

  it("drains a priest's Wisdom", async () => {
    const priest = await casterOf({ class: "priest", level: 4, wis: 16 });
    await priest.cast(priest.spell({ level: 3 }), {}, 1, 9);
    expect(priest.actor.creature.scores).toMatchObject({ wis: 15, int: 10 });
  });
});

describe("boosts", () => {
  it.each([
    ["5 rounds", 4, "1 round"],
    ["1 hour", 1, "3 turns"],
    ["1 turn", 1, "5 rounds"],
    ["1 round", 1, "5"],
    ["1 turn", 7, "4"],
  ])("speed takes %s, for %i points, to %s", async (time, speed, shortened) => {
    const wizard = await casterOf({ level: 9 });
    expect(wizard.quote(wizard.spell({ level: 1, time }), { speed })).toMatchObject({
      time: shortened,
      cost: 1 + speed,
    });
  });

  it("speed does not go below one segment", async () => {
    const wizard = await casterOf({ level: 9 });
    expect(wizard.quote(wizard.spell({ level: 1, time: "3" }), { speed: 3 }).refused).toBe(true);
  });

  it("double the time, then lengthen it, then shorten it, and add their points after the multipliers", async () => {
    const wizard = await casterOf({ level: 9 });
    const spell = wizard.spell({ level: 3, time: "3", prepared: false });
    expect(wizard.quote(spell, { boost: 2, speed: 5, extra: ["save", "damage"] })).toMatchObject({
      time: String(3 * 2 + 4 - 5),
      cost: 3 * 3 + 4 + 5,
      casterLevel: 11,
      savePenalty: 2,
      perDie: 1,
    });
    expect(wizard.quote(spell, { boost: 2, speed: 6 }).refused).toBe(true);
  });

  it("read a bare number as rounds under `bareTime`, as the source's fireball does", async () => {
    const wizard = await casterOf({ level: 5 }, { bareTime: "rounds" });
    expect(wizard.quote(wizard.spell({ level: 3, time: "3" }), { boost: 2 }).time).toBe("7 rounds");
  });

  it("that need an unreadable casting time are off, and the others stay", async () => {
    const wizard = await casterOf({ level: 9 });
    const spell = wizard.spell({ level: 2, time: "Special" });
    expect([wizard.quote(spell, { speed: 1 }).code, wizard.quote(spell, { extra: ["save"] }).cost]).toEqual([
      "unreadableTime",
      4,
    ]);
  });

  it("leave a wait that a round with an attack does not shorten, however many attacks it has", async () => {
    const wizard = await casterOf({ level: 9 });
    const combat = await wizard.fight();
    await wizard.cast(wizard.spell({ level: 3, time: "3" }), { speed: 2 });
    expect(await wizard.cast(wizard.spell({ level: 0 }))).toMatchObject({ code: "wait" });
    await wizard.act("attack");
    await wizard.act("attack");
    expect(await wizard.act("round")).toMatchObject({ code: "gmOnly" });
    const waits = [];
    for (let round = 0; round < 3; round++) {
      await combat.nextRound();
      waits.push(wizard.read().wait);
    }
    expect(waits).toEqual([2, 1, 0]);
  });
});

describe("casting specialisation", () => {
  it.each([
    [8, 9, 0, 0],
    [9, 4, 0, 0],
    [9, 5, 1, 0],
    [20, 6, 1, 0],
    [20, 7, 3, 2],
    [30, 9, 5, 4],
  ])(
    "at level %i with %i slots adds %i a die and takes %i off saves",
    async (level, castingSlots, perDie, savePenalty) => {
      const wizard = await casterOf({ level }, { castingMastery: true });
      await wizard.profile({ castingSlots });
      const spell = wizard.spell({ level: 1 });
      expect(wizard.quote(spell)).toMatchObject({ perDie, savePenalty });
      expect(wizard.quote(spell, { extra: ["save", "damage"] })).toMatchObject({
        perDie: perDie + 1,
        savePenalty: Math.max(2, savePenalty),
      });
      await wizard.configure({ options: { castingMastery: false } });
      expect(wizard.quote(spell)).toMatchObject({ perDie: 0, savePenalty: 0 });
    },
  );
});

describe("defence", () => {
  it("takes up to the caster's level in a round, over any number of saves", async () => {
    const wizard = await casterOf({ level: 5 });
    const combat = await wizard.fight();
    const defend = async (amount) => (await wizard.act("defend", { amount })).refused;
    expect([await defend(2), await defend(3), await defend(1)]).toEqual([false, false, true]);
    await combat.nextRound();
    expect([await defend(5), wizard.read().points]).toEqual([false, 25]);
  });
});

describe("sleep", () => {
  const drained = async (caster) => {
    const wizard = await casterOf({ level: 5, ...caster });
    await wizard.act("set", { amount: 0 });
    return wizard;
  };

  it.each([
    [0.99, "sleeping", 0],
    [1, "sleeping", 3],
    [5.99, "sleeping", 3],
    [6, "sleeping", 35],
    [24, "resting", 0],
  ])("of %f hours %s restores %i of 35", async (hours, activity, points) => {
    const wizard = await drained();
    await wizard.pass(hours, activity);
    expect(wizard.read().points).toBe(points);
  });

  it("restores at least 1", async () => {
    const wizard = await drained({ level: 1 });
    await wizard.pass(1, "sleeping");
    expect(wizard.read().points).toBe(1);
  });

  it("adds up as the clock moves, and starts again after a fight", async () => {
    const wizard = await drained();
    await wizard.act("activity", { target: "sleeping" });
    for (let hour = 0; hour < 5; hour++) await wizard.advance(3600);
    await (await wizard.fight()).end();
    await wizard.advance(5 * 3600);
    expect(wizard.read().points).toBe(6);
    await wizard.advance(3600);
    expect(wizard.read().points).toBe(35);
  });
});

it("time passed for the party in parts is one sleep, until something else comes between", async () => {
  const wizard = await casterOf({ level: 5 });
  await wizard.act("set", { amount: 0 });
  await wizard.pass(4, "sleeping");
  await wizard.pass(0.1, "walking");
  await wizard.pass(4, "sleeping");
  expect(wizard.read().points).toBe(6);
  await wizard.pass(2, "sleeping");
  expect(wizard.read().points).toBe(35);
});

it("undoing a hurried spell ends its wait, even one that an attack has lengthened", async () => {
  const wizard = await casterOf({ level: 5 });
  const { key } = await wizard.cast(wizard.spell({ level: 1, time: "5" }), { speed: 2 });
  await wizard.act("attack");
  await wizard.gm.undo(key);
  expect(wizard.read().wait).toBe(0);
});

it("a caster with too low a score memorises nothing, unless the GM says so", async () => {
  const wizard = await casterOf({ level: 1, int: 8 });
  const spell = wizard.spell({ level: 1, time: "1" });
  expect([wizard.quote(spell).time, (await wizard.prepare(spell)).refused]).toEqual(["2", true]);
  await wizard.gm.prepare(spell);
  expect(wizard.quote(spell).time).toBe("1");
});
