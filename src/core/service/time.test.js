import { describe, expect, it } from "vitest";
import { codeOf, HOUR, wizardUnder } from "../../../test/unit/service/caster.js";
import { changesWithClock } from "./clock";
import { summaryOf } from "./queries";

/** Mana comes back at 2 an hour walking, 4 resting and 8 sleeping. */
async function drained(options) {
  const caster = wizardUnder("mana", { fatigue: false, ...options });
  await caster.gm.act(caster.wizard, "set", { amount: 0 });
  return caster;
}

describe("an hour of the clock pays once", () => {
  it("when it is passed, wound back and passed again", async () => {
    const { table, pass, points } = await drained();
    const seen = [];
    for (let time = 0; time < 3; time++) {
      await pass(1, "sleeping");
      seen.push(points());
      table.now -= HOUR;
    }
    expect(seen).toEqual([8, 8, 8]);
  });

  it("when the GM drops out before the clock moves, and tries again", async () => {
    const { wizard, gm, pass, points } = await drained();
    await gm.act(wizard, "pass", { amount: HOUR, target: "sleeping" });
    await pass(1, "sleeping");
    expect(points()).toBe(8);
  });

  it("and nothing while the clock is behind, until it is restarted", async () => {
    const { table, wizard, gm, pass, points } = await drained();
    table.now -= 100 * HOUR;
    await pass(2, "sleeping");
    expect(points()).toBe(0);
    await gm.record(wizard, "restartClock", { restart: true });
    await pass(2, "sleeping");
    expect(points()).toBe(16);
  });

  it.each([-500, 500])("for an actor that arrives in a world %i hours away, from its arrival", async (hours) => {
    const { table, wizard, gm, points } = await drained();
    table.now = hours * HOUR;
    await gm.record(wizard, "arrival", { restart: true });
    table.now += 3 * HOUR;
    expect(points()).toBe(6);
  });

  it("as sleep, for a rest that is taken after upkeep has seen the clock move over it", async () => {
    const { table, wizard, gm, points } = wizardUnder("mana", { maxFormula: "80" });
    await gm.act(wizard, "set", { amount: 0 });
    await gm.act(wizard, "setFatigue", { amount: 1 });
    await gm.act(wizard, "activity", { target: "resting" });
    table.now += 8 * HOUR;
    await gm.runUpkeep(wizard);
    await gm.save(wizard, gm.buildRestEntry(wizard, { kind: "long", seconds: 8 * HOUR, movesClock: true }, 0));
    expect(points()).toBe(64);
  });
});

describe("a forgotten combat", () => {
  it("is exertion for an hour, and then stops nothing", async () => {
    const { table, wizard, player, fight, points } = await drained();
    await fight();
    table.now += 4 * HOUR;
    expect(points()).toBe(3 * 2);
    expect(codeOf(await player.rest(wizard, { kind: "long" }))).toBeUndefined();
  });

  it("lets a caster with no recovery by the hour rest too", async () => {
    const { table, wizard, player, cast, fight, points } = wizardUnder("dmg-points");
    await cast(3);
    await fight();
    table.now += 24 * HOUR;
    await player.rest(wizard, { kind: "long" });
    expect(points()).toBe(27);
  });

  it("counts again once its tracker moves", async () => {
    const { table, fight, nextRound, body } = await drained();
    await fight();
    table.now += 2 * HOUR;
    expect(body().fighting).toBe(false);
    await nextRound();
    expect(body().fighting).toBe(true);
  });
});

describe("a rest counts for every ruleset that the caster has played", () => {
  it("and reopens a band that closed under another", async () => {
    const { table, wizard, player, cast } = wizardUnder("mana-check");
    const open = () => summaryOf(player.read(wizard)).open;
    table.dice(1, 1);
    await cast(3);
    expect(open()).toEqual([1, 2]);
    table.setRules({ ruleset: "dmg-points" });
    await player.rest(wizard, { kind: "long" });
    table.setRules({ ruleset: "mana-check" });
    expect(open()).toEqual([1, 2, 3]);
  });

  it.each(["mana-check", "slots"])("and refills a pool from under %s", async (ruleset) => {
    const { table, wizard, player, cast, points } = wizardUnder("dmg-points");
    await cast(3);
    const afterRest = async (kind) => {
      table.setRules({ ruleset });
      await player.rest(wizard, { kind });
      table.setRules({ ruleset: "dmg-points" });
      return points();
    };
    expect([await afterRest("short"), await afterRest("long")]).toEqual([22, 27]);
  });

  it("and on slots lifts fatigue", async () => {
    const { table, wizard, player, cast, body, points } = wizardUnder("mana");
    await cast(3);
    table.setRules({ ruleset: "slots" });
    await player.rest(wizard, { kind: "long" });
    table.setRules({ ruleset: "mana" });
    expect([body().fatigue, points()]).toEqual([0, 36]);
  });

  it("but writes nothing for an actor that has played none", async () => {
    const { table, wizard, player } = wizardUnder("slots");
    expect([codeOf(await player.rest(wizard, { kind: "long" })), table.counts.writes]).toEqual(["usesSlots", 0]);
  });
});

it("a rest's card says what came back", async () => {
  const { wizard, player } = await drained();
  const { card } = await player.rest(wizard, { kind: "short" });
  expect(card.secret).toMatchObject([{ code: "card.regained", values: { points: 4, value: 4, max: 36 } }]);
});

it("a wait starts with the round after the cast, and an attack in the cast's own round adds nothing", async () => {
  const { wizard, player, cast, fight, nextRound } = wizardUnder("spell-points");
  await fight();
  await cast(1, { speed: 1 }, { time: "5" });
  expect(codeOf(await player.act(wizard, "attack"))).toBe("nothingToDo");
  await nextRound();
  expect(codeOf(await cast(1))).toBe("wait");
  await nextRound();
  expect(codeOf(await cast(1))).toBeUndefined();
});

it("spending points breaks sleep", async () => {
  const { table, wizard, player, points } = wizardUnder("spell-points");
  await player.act(wizard, "activity", { target: "sleeping" });
  table.now += 8 * HOUR;
  for (let time = 0; time < 3; time++) {
    await player.act(wizard, "defend", { amount: 5 });
    table.now += 60;
  }
  expect(points()).toBe(35 - 15);
});

it("a second of the clock changes what is shown only when a point arrives", async () => {
  const { wizard, gm } = await drained();
  const changes = (second) => changesWithClock(gm, wizard, second - 1, second);
  expect([1799, 1800, 1802].map(changes)).toEqual([false, true, false]);
});
