import { describe, expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { cast, COST, ourFlags, pointsOf, POOL, read, seatParty, spellOfLevel } from "../../support/party.js";

const HOUR = 3600;

/** With average dice a level 5 wizard has 4 + 4 × 5 mana, and regains 2 an hour while walking. */
const MANA = { ruleset: "mana", options: { levelUp: "average", fatigue: false } };
const MANA_POOL = 24;

async function moveClock(gm, hours) {
  await gm.game.time.advance(hours * HOUR);
  await gm.table.settle();
}

describe("two GM tabs", () => {
  it("roll a new level's dice once", async () => {
    const { table, gm, player, uuid } = await seatParty({ ruleset: "mana" });
    const secondTab = await table.join("gm");
    const { max } = read(gm, uuid);
    for (const client of [gm, secondTab, player]) await client.dice(3, 4);
    table.resetCounts();
    await gm.driver.set(gm.actor(uuid), { level: 6 });
    await table.settle();
    expect([read(secondTab, uuid).max, table.counts.messages]).toEqual([max + 7, 1]);
  });

  it("count a recovery save once when the clock calls for it", async () => {
    const { table, gm, player, uuid } = await seatParty({ ruleset: "mana" });
    const secondTab = await table.join("gm");
    await cast(player, uuid, 3);
    await player.api.act(player.actor(uuid), "activity", { target: "resting" });
    await table.settle();
    for (const tab of [gm, secondTab]) await tab.dice(20);
    // Heavy fatigue allows one save in ten minutes.
    await moveClock(gm, 1 / 6);
    expect(read(player, uuid).fatigue).toBe("moderate");
    expect(player.actor(uuid).effects.size).toBe(1);
  });

  it("count a combat round once", async () => {
    const { table, gm, player, uuid } = await seatParty({ ruleset: "spell-points", options: { levelUp: "max" } });
    await table.join("gm");
    const actor = player.actor(uuid);
    await gm.driver.addSpell(gm.actor(uuid), { name: spellOfLevel(1), level: 1, time: "5", prepared: true });
    const combat = await gm.globals.Combat.create({ active: true, combatants: [{ actorId: actor.id }] });
    await combat.startCombat();
    await table.settle();
    await player.api.cast(actor, spellOfLevel(1), { speed: 3 });
    // The count starts with the round after the cast.
    for (let round = 0; round < 2; round++) await combat.nextRound();
    await table.settle();
    expect(read(player, uuid).wait).toBe(2);
  });
});

describe.each([13, 14])("on v%i", (generation) => {
  it("a level-up window left open during a cast does not take the cast back", async () => {
    const { gm, player, uuid } = await seatParty({ system: "dnd5e", generation });
    const first = await cast(player, uuid, 1);
    const actor = player.actor(uuid);
    const { AdvancementManager } = player.globals.dnd5e.applications.advancement;
    const levelUp = AdvancementManager.forLevelChange(actor, actor.itemTypes.class[0].id, 1);
    await cast(player, uuid, 3);
    await gm.api.undo(gm.actor(uuid), first.key);
    await gm.table.settle();
    await levelUp.complete();
    await gm.table.settle();
    expect(read(gm, uuid)).toMatchObject({ max: 32, points: 32 - COST[3] });
  });

  it("a duplicate starts with the original's pool, and then has its own", async () => {
    const { table, gm, player, uuid } = await seatParty({ generation });
    const { key } = await cast(player, uuid, 3);
    const copy = (await gm.actor(uuid).clone({ name: "Copy" }, { save: true })).uuid;
    await cast(gm, copy, 1);
    expect([pointsOf(gm, uuid), pointsOf(gm, copy)]).toEqual([POOL - COST[3], POOL - COST[3] - COST[1]]);

    await gm.api.undo(gm.actor(copy), key);
    expect([pointsOf(gm, uuid), pointsOf(gm, copy)]).toEqual([POOL - COST[3], POOL - COST[1]]);
    expect(table.messages[0].flags.unslotted.card.undone).toBeUndefined();
  });

  it("unlinked tokens and their base actor each pay for their own casts", async () => {
    const { table, gm, uuid } = await seatParty({ generation });
    await cast(gm, uuid, 1);
    const [one, two] = [
      await table.addToken(uuid, { actorLink: false }),
      await table.addToken(uuid, { actorLink: false }),
    ];
    await cast(gm, one, 3);
    await cast(gm, uuid, 2);
    const points = () => [uuid, one, two].map((each) => pointsOf(gm, each));
    expect(points()).toEqual([POOL - COST[1] - COST[2], POOL - COST[3], POOL]);
    await gm.api.rest(gm.actor(uuid), "long");
    expect(points()).toEqual([POOL, POOL - COST[3], POOL]);
  });

  it("an actor made from a token keeps the token's pool, and hands it on to no token of its own", async () => {
    const { table, gm, uuid } = await seatParty({ generation });
    const token = await table.addToken(uuid, { actorLink: false });
    await cast(gm, token, 3);
    const promoted = (await gm.globals.Actor.create(gm.actor(token).toObject())).uuid;
    const itsToken = await table.addToken(promoted, { actorLink: false });
    expect([pointsOf(gm, promoted), pointsOf(gm, itsToken)]).toEqual([POOL - COST[3], POOL]);
  });
});

describe("an exported actor", () => {
  async function importInto(exported, worldTime) {
    const table = await openTable({ settings: { "core.time": worldTime } });
    const gm = await table.join("gm");
    await gm.api.configure(MANA);
    return { gm, uuid: await table.addActor(JSON.parse(JSON.stringify(exported))) };
  }

  async function exportAfterCasting() {
    const { table, gm, player, uuid } = await seatParty(MANA);
    await moveClock(gm, 1000);
    await cast(player, uuid, 3);
    return table.source(uuid);
  }

  it("arrives with its pool and history", async () => {
    const { gm, uuid } = await importInto(await exportAfterCasting(), 1000 * HOUR);
    expect(pointsOf(gm, uuid)).toBe(MANA_POOL - 5);
    await gm.api.undo(gm.actor(uuid));
    expect(pointsOf(gm, uuid)).toBe(MANA_POOL);
  });

  it("recovers again in a world with an earlier date, once the GM restarts its clock", async () => {
    const { gm, uuid } = await importInto(await exportAfterCasting(), 0);
    await gm.api.act(gm.actor(uuid), "restartClock");
    await moveClock(gm, 1);
    expect(pointsOf(gm, uuid)).toBe(MANA_POOL - 5 + 2);
  });
});

it("a deleted card or spell leaves the charge, which can still be undone", async () => {
  const { table, gm, player, uuid } = await seatParty({ dom: true });
  await cast(player, uuid, 3);
  await cast(player, uuid, 2);
  await gm.game.messages.contents[0].delete();
  await gm.actor(uuid).items.getName(spellOfLevel(2)).delete();
  await table.settle();
  expect(pointsOf(player, uuid)).toBe(POOL - COST[3] - COST[2]);

  player.document.querySelector('.unslotted-card [data-us="undo"]').click();
  await table.settle();
  expect(await gm.api.undo(gm.actor(uuid))).toMatchObject({ refused: false });
  expect(pointsOf(gm, uuid)).toBe(POOL);
});

it("a rewound clock pays no hour twice, and writes nothing", async () => {
  const { table, gm, player, uuid } = await seatParty(MANA);
  await cast(player, uuid, 3);
  await cast(player, uuid, 3);
  await moveClock(gm, 2);
  await cast(player, uuid, 1);
  table.resetCounts();
  const seen = [];
  for (const hours of [-2, 2, 1]) {
    await moveClock(gm, hours);
    seen.push(pointsOf(player, uuid));
  }
  const afterCasting = MANA_POOL - 5 - 5 + 4 - 1;
  expect(seen).toEqual([afterCasting, afterCasting, afterCasting + 2]);
  expect(table.counts).toEqual({ writes: 0, messages: 0 });
});

it("with the module off the system's slots are all there, and with it on again so is the pool", async () => {
  const { table, player, uuid } = await seatParty({ system: "dnd5e" });
  await cast(player, uuid, 3);

  const without = await openTable({ system: "dnd5e", saved: table.save(), module: false });
  const plainPlayer = await without.join("player");
  const actor = plainPlayer.actor(uuid);
  await plainPlayer.driver.cast(actor, actor.items.getName(spellOfLevel(1)));
  expect(plainPlayer.driver.read(actor).slots).toBe(4 + 3 + 2 - 1);
  expect(ourFlags(without, uuid)).toEqual(ourFlags(table, uuid));

  const again = await openTable({ system: "dnd5e", saved: without.save() });
  const gm = await again.join("gm");
  await cast(gm, uuid, 1);
  expect(pointsOf(gm, uuid)).toBe(POOL - COST[3] - COST[1]);
});

describe("the network", () => {
  it.each(["plain", "ars", "ose", "dnd5e"])("refusing the write means no spell, on %s", async (system) => {
    const { table, player, uuid } = await seatParty({ system });
    const before = table.source(uuid);
    table.resetCounts();
    table.network.refuse(({ type }) => type === "Actor");
    expect(await cast(player, uuid, 3)).toMatchObject({ refused: true });
    expect([table.counts, table.source(uuid)]).toEqual([{ writes: 0, messages: 0 }, before]);
  });

  it("charges two clients that spend the last points at once, and carries the shortfall", async () => {
    const { table, gm, player, uuid } = await seatParty({ options: { maxFormula: "5" } });
    await Promise.all([gm, player].map((client) => client.api.cast(client.actor(uuid), spellOfLevel(3))));
    await table.settle();
    await gm.api.restore(gm.actor(uuid), 6);
    expect(pointsOf(gm, uuid)).toBe(5 - 2 * COST[3] + 6);
  });

  it("can hold a cast back for 99 steps across a checkpoint, and it still counts", async () => {
    const { table, gm, player, uuid } = await seatParty({ options: { maxFormula: "1000" } });
    const spendOnes = async (count) => {
      for (let step = 0; step < count; step++) await gm.api.spend(gm.actor(uuid), 1);
      await table.settle();
    };
    await spendOnes(52);
    table.network.hold(player);
    const late = player.api.cast(player.actor(uuid), spellOfLevel(3));
    await spendOnes(99);
    expect(Object.keys(ourFlags(table, uuid).ledger.checkpoints)).toHaveLength(1);
    table.network.release();
    expect(await late).toMatchObject({ refused: false });
    await table.settle();
    expect(pointsOf(gm, uuid)).toBe(1000 - 151 - COST[3]);
  });

  it("can hold a cast back until a checkpoint has passed its place, and it still counts", async () => {
    const { table, gm, player, uuid } = await seatParty({ options: { maxFormula: "1000" } });
    table.network.hold(player);
    const late = player.api.cast(player.actor(uuid), spellOfLevel(3));
    for (let step = 0; step < 151; step++) await gm.api.spend(gm.actor(uuid), 1);
    table.network.release();
    expect(await late).toMatchObject({ refused: false });
    await table.settle();
    expect(pointsOf(gm, uuid)).toBe(1000 - 151 - COST[3]);
  });
});
