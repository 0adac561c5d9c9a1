import { describe, expect, it } from "vitest";
import { rollsOf, setUpCaster } from "../../../../test/unit/support/caster.js";

const average = rollsOf(5, 2, 10);
const untiring = { fatigue: false };

describe("the pool", () => {
  it.each([
    [1, 4],
    [4, 19],
    [10, 49],
    [11, 53],
    [20, 89],
  ])("is at level %i, on average dice, %i", async (level, max) => {
    const wizard = await setUpCaster("mana", { level, rolls: average });
    expect(wizard.read()).toMatchObject({ max, points: max });
  });

  it.each([
    [14, 0],
    [15, 1],
    [16, 2],
    [17, 3],
    [18, 4],
    [19, 5],
    [25, 5],
  ])("gains, for Intelligence %i, %i a level up to level 10", async (int, bonus) => {
    const wizard = await setUpCaster("mana", { level: 12, int, rolls: average });
    expect(wizard.read().max).toBe(57 + 10 * bonus);
  });

  it.each([
    ["average", 4 + 4 * 5],
    ["max", 4 + 4 * 8],
  ])("takes the %s of the dice without rolling", async (levelUp, max) => {
    const wizard = await setUpCaster("mana", { level: 5 }, { levelUp });
    expect(wizard.read().max).toBe(max);
    expect(wizard.table.cards).toEqual([]);
  });

  it("rolls each new level once, shows it, and keeps it through losing the level", async () => {
    const wizard = await setUpCaster("mana", { level: 1 });
    wizard.table.dice(1, 2, 4, 4);
    await wizard.set({ level: 3 });
    expect(wizard.read().max).toBe(4 + 3 + 8);
    await wizard.set({ level: 2 });
    expect(wizard.read().max).toBe(7);
    await wizard.set({ level: 3 });
    expect(wizard.read().max).toBe(15);
    expect(wizard.table.cards).toHaveLength(1);
    expect(wizard.table.cards[0].dice).toHaveLength(2);
  });

  it("moves with its maximum, and carries a shortfall that it does not show", async () => {
    const wizard = await setUpCaster("mana", { level: 5, int: 18, rolls: average }, untiring);
    await wizard.act("spend", { amount: 40 });
    await wizard.set({ int: 10 });
    expect(wizard.read()).toMatchObject({ points: 0, max: 24 });
    await wizard.set({ int: 18 });
    expect(wizard.read()).toMatchObject({ points: 4, max: 44 });
  });

  it("is not for priests", async () => {
    const priest = await setUpCaster("mana", { class: "priest", level: 5 });
    expect(priest.read()).toBeUndefined();
  });
});

describe("school mana", () => {
  const invoker = { level: 5, int: 18, school: "Invoker", rolls: { ...average, 5: 6 } };

  it("is half of the pool before Intelligence, rounded down", async () => {
    const wizard = await setUpCaster("mana", invoker);
    expect(wizard.read()).toMatchObject({ max: 45, schoolMax: 12 });
  });

  it("pays first for a spell with one matching school, and the general pool pays the rest", async () => {
    const wizard = await setUpCaster("mana", invoker, untiring);
    const spell = wizard.spell({ level: 3, school: "Alteration, Invocation/Evocation" });
    for (let cast = 0; cast < 3; cast++) await wizard.cast(spell);
    expect(wizard.read()).toMatchObject({ schoolPoints: 0, points: 42 });
  });

  it("cannot pay for another school", async () => {
    const wizard = await setUpCaster("mana", invoker, untiring);
    await wizard.act("set", { amount: 4 });
    const cast = await wizard.cast(wizard.spell({ level: 3, school: "Illusion" }));
    expect(cast).toMatchObject({ refused: true, reason: "Spell 3 costs 5 mana, and you have 4." });
  });
});

describe("recovery", () => {
  const drained = async (caster) => {
    const wizard = await setUpCaster("mana", { rolls: average, ...caster }, untiring);
    await wizard.act("set", { amount: 0 });
    return wizard;
  };

  it.each([
    ["exertion", 0],
    ["walking", 2],
    ["resting", 4],
    ["sleeping", 8],
  ])("gives a small pool, for an hour of %s, %i", async (activity, points) => {
    const wizard = await drained({ level: 5 });
    await wizard.pass(1, activity);
    expect(wizard.read().points).toBe(points);
  });

  it.each([
    ["walking", 2 * 2.78],
    ["resting", 5 * 2.78],
    ["sleeping", 10 * 2.78],
  ])("gives a pool of 139, for two hours of %s, its share", async (activity, points) => {
    const wizard = await drained({ level: 20, int: 19 });
    await wizard.pass(2, activity);
    expect(wizard.read().points).toBe(Math.floor(points));
  });

  it("counts school mana in the maximum", async () => {
    const wizard = await drained({ level: 20, school: "illusion" });
    await wizard.pass(1, "sleeping");
    expect(wizard.read().points).toBe(Math.floor((89 + 44) / 10));
  });

  it("does not always fill a large pool in a night", async () => {
    const wizard = await drained({ level: 20, int: 19 });
    await wizard.rest("long");
    expect(wizard.read().points).toBe(Math.floor(139 * 0.8));
  });

  it("gives for sixty single minutes what it gives for an hour, and writes nothing", async () => {
    const wizard = await drained({ level: 5 });
    const before = wizard.tally();
    for (let minute = 0; minute < 60; minute++) await wizard.advance(60);
    expect(wizard.read().points).toBe(2);
    expect(wizard.tally()).toEqual(before);
  });

  it("banks nothing while full", async () => {
    const wizard = await setUpCaster("mana", { level: 5, rolls: average }, untiring);
    await wizard.advance(100 * 3600);
    await wizard.cast(wizard.spell({ level: 3 }));
    await wizard.advance(60);
    expect(wizard.read().points).toBe(19);
  });

  it("stops in combat, and resumes after it", async () => {
    const wizard = await drained({ level: 5 });
    const combat = await wizard.fight();
    await wizard.advance(3600);
    expect(wizard.read().points).toBe(0);
    await combat.end();
    await wizard.advance(3600);
    expect(wizard.read().points).toBe(2);
  });

  it("follows a change of the maximum from the moment of that change", async () => {
    const wizard = await drained({ level: 20 });
    await wizard.act("activity", { target: "sleeping" });
    await wizard.advance(3600);
    await wizard.set({ int: 19 });
    await wizard.advance(3600);
    expect(wizard.read().points).toBe(Math.floor(50 + 8.9 + 13.9));
  });

  it("pays nothing twice for a rewound clock, until the GM restarts it", async () => {
    const wizard = await drained({ level: 5 });
    await wizard.advance(2 * 3600);
    await wizard.act("spend", { amount: 4 });
    await wizard.advance(-2 * 3600);
    await wizard.advance(3600);
    expect(wizard.read().points).toBe(0);
    expect(await wizard.act("restartClock")).toMatchObject({ code: "gmOnly" });
    await wizard.gm.act("restartClock");
    await wizard.advance(3600);
    expect(wizard.read().points).toBe(2);
  });
});
