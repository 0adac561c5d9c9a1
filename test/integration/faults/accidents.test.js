import { describe, expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { controlsOf, setUpCaster } from "../../support/node.js";
import { COST, ourFlags, POOL, spellOfLevel, spells } from "./wizard.js";

const HOUR = 3600;

/** With average dice a level 5 wizard has 4 + 4 × 5 mana, and regains 2 an hour while walking. */
const MANA = { ruleset: "mana", options: { levelUp: "average", fatigue: false } };
const MANA_POOL = 24;

describe("two GM tabs", () => {
  it("roll a new level's dice once", async () => {
    const { table, gm, player, join } = await setUpCaster({ ruleset: "mana", options: { levelUp: "roll" } });
    const secondTab = await join("gm");
    const { max } = gm.read();
    for (const { client } of [gm, secondTab, player]) await client.dice(3, 4);
    table.resetCounts();
    await gm.set({ level: 6 });
    expect([secondTab.read().max, table.counts.messages]).toEqual([max + 7, 1]);
  });

  it("count a recovery save once when the clock calls for it", async () => {
    const { gm, player, join } = await setUpCaster({ spells, ruleset: "mana" });
    const secondTab = await join("gm");
    await player.cast(spellOfLevel(3));
    await player.act("activity", { target: "resting" });
    for (const tab of [gm, secondTab]) await tab.client.dice(20);
    // Heavy fatigue allows one save in ten minutes.
    await gm.advance(HOUR / 6);
    expect(player.read().fatigue).toBe("moderate");
    expect(player.actor.effects.size).toBe(1);
  });

  it("count a combat round once", async () => {
    const { table, gm, player } = await setUpCaster({
      spells,
      ruleset: "spell-points",
      options: { levelUp: "max" },
    });
    await table.join("gm");
    const actor = player.actor;
    await gm.client.driver.addSpell(gm.actor, { name: spellOfLevel(1), level: 1, time: "5", prepared: true });
    const combat = await gm.client.globals.Combat.create({ active: true, combatants: [{ actorId: actor.id }] });
    await combat.startCombat();
    await table.settle();
    await player.api.cast(actor, spellOfLevel(1), { speed: 3 });
    // The count starts with the round after the cast.
    for (let round = 0; round < 2; round++) await combat.nextRound();
    await table.settle();
    expect(player.read().wait).toBe(2);
  });
});

describe.each([13, 14])("on v%i", (generation) => {
  it("a level-up window left open during a cast does not take the cast back", async () => {
    const { gm, player } = await setUpCaster({ spells, system: "dnd5e", generation });
    const first = await player.cast(spellOfLevel(1));
    const actor = player.actor;
    const { AdvancementManager } = player.client.globals.dnd5e.applications.advancement;
    const levelUp = AdvancementManager.forLevelChange(actor, actor.itemTypes.class[0].id, 1);
    await player.cast(spellOfLevel(3));
    await gm.api.undo(gm.actor, first.key);
    await gm.table.settle();
    await levelUp.complete();
    await gm.table.settle();
    expect(gm.read()).toMatchObject({ max: 32, points: 32 - COST[3] });
  });

  it("a duplicate starts with the original's pool, and then has its own", async () => {
    const { table, gm, player } = await setUpCaster({ spells, generation });
    const { key } = await player.cast(spellOfLevel(3));
    const copy = (await gm.actor.clone({ name: "Copy" }, { save: true })).uuid;
    await gm.with(copy).cast(spellOfLevel(1));
    expect([gm.points(), gm.with(copy).points()]).toEqual([POOL - COST[3], POOL - COST[3] - COST[1]]);

    await gm.api.undo(gm.with(copy).actor, key);
    expect([gm.points(), gm.with(copy).points()]).toEqual([POOL - COST[3], POOL - COST[1]]);
    expect(table.messages[0].flags.unslotted.card.undone).toBeUndefined();
  });

  it("unlinked tokens and their base actor each pay for their own casts", async () => {
    const { table, gm, uuid } = await setUpCaster({ spells, generation });
    await gm.cast(spellOfLevel(1));
    const [one, two] = [
      await table.addToken(uuid, { actorLink: false }),
      await table.addToken(uuid, { actorLink: false }),
    ];
    await gm.with(one).cast(spellOfLevel(3));
    await gm.cast(spellOfLevel(2));
    const points = () => [uuid, one, two].map((each) => gm.with(each).points());
    expect(points()).toEqual([POOL - COST[1] - COST[2], POOL - COST[3], POOL]);
    await gm.api.rest(gm.actor, "long");
    expect(points()).toEqual([POOL, POOL - COST[3], POOL]);
  });

  it("an actor made from a token keeps the token's pool, and hands it on to no token of its own", async () => {
    const { table, gm, uuid } = await setUpCaster({ spells, generation });
    const token = await table.addToken(uuid, { actorLink: false });
    await gm.with(token).cast(spellOfLevel(3));
    const promoted = (await gm.client.globals.Actor.create(gm.with(token).actor.toObject())).uuid;
    const itsToken = await table.addToken(promoted, { actorLink: false });
    expect([gm.with(promoted).points(), gm.with(itsToken).points()]).toEqual([POOL - COST[3], POOL]);
  });
});

describe("an exported actor", () => {
  async function importInto(exported, worldTime) {
    const table = await openTable({ settings: { "core.time": worldTime } });
    const gm = await table.join("gm");
    await gm.api.configure(MANA);
    return controlsOf(gm, await table.addActor(JSON.parse(JSON.stringify(exported))));
  }

  async function exportAfterCasting() {
    const { table, gm, player, uuid } = await setUpCaster({ spells, ...MANA });
    await gm.advance(1000 * HOUR);
    await player.cast(spellOfLevel(3));
    return table.source(uuid);
  }

  it("arrives with its pool and history", async () => {
    const gm = await importInto(await exportAfterCasting(), 1000 * HOUR);
    expect(gm.points()).toBe(MANA_POOL - 5);
    await gm.api.undo(gm.actor);
    expect(gm.points()).toBe(MANA_POOL);
  });

  it("recovers again in a world with an earlier date, once the GM restarts its clock", async () => {
    const gm = await importInto(await exportAfterCasting(), 0);
    await gm.api.act(gm.actor, "restartClock");
    await gm.advance(HOUR);
    expect(gm.points()).toBe(MANA_POOL - 5 + 2);
  });
});

it("a deleted card or spell leaves the charge, which can still be undone", async () => {
  const { table, gm, player } = await setUpCaster({ spells, dom: true });
  await player.cast(spellOfLevel(3));
  await player.cast(spellOfLevel(2));
  await gm.client.game.messages.contents[0].delete();
  await gm.actor.items.getName(spellOfLevel(2)).delete();
  await table.settle();
  expect(player.points()).toBe(POOL - COST[3] - COST[2]);

  player.find('.unslotted-card [data-unslotted-action="undo"]').click();
  await table.settle();
  expect(await gm.api.undo(gm.actor)).toMatchObject({ refused: false });
  expect(gm.points()).toBe(POOL);
});

it("a rewound clock pays no hour twice, and writes nothing", async () => {
  const { table, gm, player } = await setUpCaster({ spells, ...MANA });
  await player.cast(spellOfLevel(3));
  await player.cast(spellOfLevel(3));
  await gm.advance(2 * HOUR);
  await player.cast(spellOfLevel(1));
  table.resetCounts();
  const seen = [];
  for (const hours of [-2, 2, 1]) {
    await gm.advance(hours * HOUR);
    seen.push(player.points());
  }
  const afterCasting = MANA_POOL - 5 - 5 + 4 - 1;
  expect(seen).toEqual([afterCasting, afterCasting, afterCasting + 2]);
  expect(table.counts).toEqual({ writes: 0, messages: 0 });
});

it("with the module off the system's slots are all there, and with it on again so is the pool", async () => {
  const { table, player, uuid } = await setUpCaster({ spells, system: "dnd5e" });
  await player.cast(spellOfLevel(3));

  const without = await openTable({ system: "dnd5e", saved: table.save(), module: false });
  const plainPlayer = controlsOf(await without.join("player"), uuid);
  await plainPlayer.castFromSheet(spellOfLevel(1));
  expect(plainPlayer.stats().slots).toBe(4 + 3 + 2 - 1);
  expect(ourFlags(without, uuid)).toEqual(ourFlags(table, uuid));

  const again = await openTable({ system: "dnd5e", saved: without.save() });
  const gm = controlsOf(await again.join("gm"), uuid);
  await gm.cast(spellOfLevel(1));
  expect(gm.points()).toBe(POOL - COST[3] - COST[1]);
});

describe("the network", () => {
  it.each(["plain", "ars", "ose", "dnd5e"])("refusing the write means no spell, on %s", async (system) => {
    const { table, player, uuid } = await setUpCaster({ spells, system });
    const before = table.source(uuid);
    table.resetCounts();
    table.network.refuse(({ type }) => type === "Actor");
    expect(await player.cast(spellOfLevel(3))).toMatchObject({ refused: true });
    expect([table.counts, table.source(uuid)]).toEqual([{ writes: 0, messages: 0 }, before]);
  });

  it("charges two clients that spend the last points at once, and carries the shortfall", async () => {
    const { table, gm, player } = await setUpCaster({ spells, options: { maxFormula: "5" } });
    await Promise.all([gm, player].map(({ api, actor }) => api.cast(actor, spellOfLevel(3))));
    await table.settle();
    await gm.api.restore(gm.actor, 6);
    expect(gm.points()).toBe(5 - 2 * COST[3] + 6);
  });

  it("can hold a cast back for 99 steps across a checkpoint, and it still counts", async () => {
    const { table, gm, player, uuid } = await setUpCaster({ spells, options: { maxFormula: "1000" } });
    const spendOnes = async (count) => {
      for (let step = 0; step < count; step++) await gm.api.spend(gm.actor, 1);
      await table.settle();
    };
    await spendOnes(52);
    table.network.hold(player.client);
    const late = player.api.cast(player.actor, spellOfLevel(3));
    await spendOnes(99);
    expect(Object.keys(ourFlags(table, uuid).ledger.checkpoints)).toHaveLength(1);
    table.network.release();
    expect(await late).toMatchObject({ refused: false });
    await table.settle();
    expect(gm.points()).toBe(1000 - 151 - COST[3]);
  });

  it("can hold a cast back until a checkpoint has passed its place, and it still counts", async () => {
    const { table, gm, player } = await setUpCaster({ spells, options: { maxFormula: "1000" } });
    table.network.hold(player.client);
    const late = player.api.cast(player.actor, spellOfLevel(3));
    for (let step = 0; step < 151; step++) await gm.api.spend(gm.actor, 1);
    table.network.release();
    expect(await late).toMatchObject({ refused: false });
    await table.settle();
    expect(gm.points()).toBe(1000 - 151 - COST[3]);
  });
});
