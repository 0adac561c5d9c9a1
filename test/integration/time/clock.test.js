import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

const HOUR = 3600;

/** A wizard with 36 mana, which comes back at 2 an hour walking and 8 sleeping. */
async function drained(tableOptions) {
  const set = await setUpCaster({ ruleset: "mana", spells: [1, 3], ...tableOptions });
  await set.gm.act("set", { amount: 0 });
  return set;
}

it("an hour that is wound back and passed again pays once, and the GM is told", async () => {
  const { gm, player } = await drained();
  const seen = [];
  for (let time = 0; time < 3; time++) {
    await gm.passTime(1, "sleeping");
    seen.push(player.points());
    await gm.advance(-HOUR);
  }
  expect(seen).toEqual([8, 8, 8]);
  expect(await gm.warnings()).toContainEqual(expect.stringContaining("1 hour behind"));
  expect(await player.warnings()).toEqual([]);
});

it("with the clock behind, sleep pays a walking and a sleeping caster alike", async () => {
  const { gm, addCaster } = await drained();
  const sleeper = (await addCaster()).gm;
  await sleeper.act("set", { amount: 0 });
  await sleeper.act("activity", { target: "sleeping" });
  await gm.advance(-10 * HOUR);
  await gm.warnings();
  await gm.settled(gm.api.passTime({ hours: 2, activity: "sleeping", actors: [gm.actor, sleeper.actor] }));
  expect([gm.points(), sleeper.points()]).toEqual([0, 0]);
  expect(await gm.warnings()).toEqual([expect.stringContaining("10 hours behind")]);
});

it.each([-1000, 1000])("an actor from a world %i hours away counts from its arrival", async (hours) => {
  const there = await drained({ settings: { "core.time": hours * HOUR } });
  const { gm } = await setUpCaster({ ruleset: "mana" });
  const { uuid } = await gm.settled(gm.client.globals.Actor.create(there.table.source(there.uuid)));
  const arrived = gm.with(uuid);
  expect(arrived.points()).toBe(0);
  await gm.advance(3 * HOUR);
  expect(arrived.points()).toBe(6);
});

it("a duplicate keeps what the clock has paid its original", async () => {
  const { gm } = await drained();
  await gm.advance(3 * HOUR);
  const { uuid } = await gm.settled(gm.actor.clone({ name: "Copy" }, { save: true }));
  expect(gm.with(uuid).points()).toBe(6);
});

it("a combat that is left open stops neither sleep nor a rest", async () => {
  const { gm, player } = await drained();
  await gm.startCombat();
  expect(await player.rest("long")).toMatchObject({ code: "fighting" });
  await gm.passTime(24, "sleeping");
  expect(player.pool()).toBe("36/36");
  expect(await player.rest("long")).toMatchObject({ refused: false });
});

describe.each([
  ["moves", 60],
  ["does not move", 0],
])("where a round %s the clock", (_how, roundTime) => {
  async function hurrying() {
    const set = await setUpCaster({ ruleset: "spell-points", spells: [{ level: 1, time: "5" }] });
    for (const { client } of [set.gm, set.player]) client.globals.CONFIG.time.roundTime = roundTime;
    return { ...set, combat: await set.gm.startCombat() };
  }

  it("a spell hurried by 1 in round 4 is followed by none in round 5", async () => {
    const { player, combat } = await hurrying();
    for (let round = 1; round < 4; round++) await combat.nextRound();
    await player.cast("Spell 1", { speed: 1 });
    await combat.nextRound();
    expect(await player.cast("Spell 1")).toMatchObject({ code: "wait" });
    expect(player.actor.temporaryEffects.map(({ name }) => name)).toEqual(["No casting for 1 round"]);
    await combat.nextRound();
    expect(player.actor.temporaryEffects).toEqual([]);
    expect(await player.cast("Spell 1")).toMatchObject({ refused: false });
  });

  it("rounds count again in a combat that was stepped back to its start, and a replayed round does not", async () => {
    const { gm, player, combat } = await hurrying();
    await player.cast("Spell 1", { speed: 2 });
    for (let round = 1; round < 5; round++) await combat.nextRound();
    await player.cast("Spell 1");
    for (let round = 5; round > 0; round--) await combat.previousRound();
    await gm.settled(gm.client.game.combats.get(combat.id).startCombat());
    expect(await player.cast("Spell 1", { speed: 3 })).toMatchObject({ refused: false });
    const waits = [];
    for (const step of ["nextRound", "nextRound", "previousRound", "nextRound", "nextRound", "nextRound"]) {
      await combat[step]();
      if (step === "nextRound") waits.push(player.read().wait);
    }
    expect(waits).toEqual([3, 2, 2, 1, 0]);
  });
});

describe("a player who drops out just after a tiring cast lands", () => {
  async function droppedOut() {
    const set = await setUpCaster({ ruleset: "mana", spells: [3] });
    await set.player.act("activity", { target: "resting" });
    set.table.network.refuse(({ type }) => type === "ActiveEffect");
    await set.player.cast("Spell 3");
    await set.table.takeProblems();
    set.table.network.refuse(null);
    expect(set.gm.actor.effects.size).toBe(0);
    return set;
  }

  it("has the fatigue shown by the GM's client, and lifted by rest", async () => {
    const { gm, player } = await droppedOut();
    await player.client.disconnect();
    expect(gm.actor.statuses.has("unslotted-fatigue")).toBe(true);
    await gm.client.dice(20, 20, 20);
    await gm.advance(8 * HOUR);
    expect([gm.read().fatigue, gm.actor.effects.size]).toEqual(["none", 0]);
  });

  it("shows it on coming back, with no GM there", async () => {
    const { gm, player, join } = await droppedOut();
    await gm.client.disconnect();
    await player.client.disconnect();
    expect((await join("player")).actor.statuses.has("unslotted-fatigue")).toBe(true);
  });
});
