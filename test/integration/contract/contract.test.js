/** What must hold on every system and every version of Foundry. */
import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";
import { PLATFORMS } from "./systems.js";

/**
 * A level 5 wizard of Intelligence 10 casts a prepared level 2 spell. Mana is 4 + 4 × 8, and Spell Points are
 * 4 + 3 × 6 + 8 with 1 a level for Intelligence. At level 5, levels 1 and 2 are the easy band, rolled with advantage.
 */
const RULESETS = [
  { ruleset: "mana", options: { fatigue: false }, fresh: { points: 36 }, spent: { points: 33 }, next: { max: 44 } },
  { ruleset: "spell-points", fresh: { points: 35 }, spent: { points: 33 }, next: { max: 44 } },
  { ruleset: "dmg-points", fresh: { points: 27 }, spent: { points: 24 }, next: { max: 32 } },
  { ruleset: "mana-check", dice: [2, 1], fresh: { open: [1, 2, 3] }, spent: { open: [3] }, next: { level: 6 } },
];

const SPELLS = [
  { name: "Veil", level: 2, time: "1" },
  { name: "Burst", level: 3, time: "1" },
];

const lastCard = (table) => table.messages.at(-1).flags.unslotted.card;

describe.each(PLATFORMS)("$name", ({ system, generation, systemVersion, prowess, armour }) => {
  const wizard = (more) => setUpCaster({ system, generation, systemVersion, spells: SPELLS, ...more });

  describe.each(RULESETS)("under $ruleset", ({ ruleset, options, dice = [], fresh, spent, next }) => {
    async function afterCasting(more) {
      const set = await wizard({ ruleset, options, ...more });
      const { player } = set;
      expect(player.read()).toMatchObject(fresh);
      const { slots } = player.stats();
      await player.client.dice(...dice);
      await player.castFromSheet("Veil");
      return { ...set, slots };
    }

    it.each([false, true])(
      "charges once, in one write and one card, and spends no slot (libWrapper: %s)",
      async (libWrapper) => {
        const { table, gm, player, uuid, slots } = await afterCasting({ libWrapper });
        expect(gm.read()).toMatchObject(spent);
        expect(player.stats().slots).toBe(slots);
        expect(table.counts).toEqual({ writes: 1, messages: 1 });
        expect(lastCard(table)).toMatchObject({ actor: uuid, kind: "cast", name: "Veil" });
      },
    );

    it("undoes a cast, and marks its card", async () => {
      const { table, gm, player } = await afterCasting();
      await gm.undo(lastCard(table).key);
      expect(player.read()).toMatchObject(fresh);
      expect(lastCard(table).undone).toBe(true);
    });

    it("refuses what cannot be paid for, says why, and changes nothing", async () => {
      const { table, gm, player } = await afterCasting();
      if (fresh.points) await gm.act("set", { amount: 1 });
      table.resetCounts();
      await player.castFromSheet("Veil");
      expect(table.counts).toEqual({ writes: 0, messages: 0 });
      expect(await player.warnings()).toHaveLength(1);
    });

    it("is made whole by a long rest", async () => {
      const { player } = await afterCasting();
      await player.restFromSheet("long");
      expect(player.read()).toMatchObject(fresh);
    });

    it("follows a new level", async () => {
      const { player } = await afterCasting();
      await player.set({ level: 6 });
      expect(player.read()).toMatchObject(next);
    });

    it("gives each unlinked token a ledger of its own", async () => {
      const { table, gm, uuid } = await wizard({ ruleset, options });
      const addToken = async () => gm.with(await table.addToken(uuid, { actorLink: false }));
      const [one, other] = [await addToken(), await addToken()];
      await gm.client.dice(...dice);
      await one.castFromSheet("Veil");
      expect([one.read(), other.read(), gm.read()]).toMatchObject([spent, fresh, fresh]);
    });
  });

  it("cannot be overdrawn by two clicks at once", async () => {
    const { table, gm, player } = await wizard();
    await gm.act("set", { amount: 4 });
    table.resetCounts();
    await Promise.all([player.castFromSheet("Veil"), player.castFromSheet("Veil")]);
    expect(player.points()).toBe(1);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("lets no spell go off when its write is refused", async () => {
    const { table, player } = await wizard();
    table.network.refuse(({ type }) => type === "Actor");
    await player.castFromSheet("Veil");
    expect(player.points()).toBe(27);
    expect(table.counts.messages).toBe(0);
  });

  it("rolls a level's dice once, in chat", async () => {
    const { table, player } = await wizard({ ruleset: "mana", options: { levelUp: "roll" }, caster: { level: 1 } });
    await player.client.dice(3, 2);
    for (const level of [2, 1, 2]) await player.set({ level });
    expect(player.read().max).toBe(4 + 5);
    expect(table.messages.filter(({ flags }) => flags.unslotted?.card.kind === "levelUp")).toHaveLength(1);
  });

  it("makes heavy fatigue bite, until the system's saves lift it", async () => {
    const { gm, player } = await wizard({ ruleset: "mana" });
    if (armour) await gm.update(armour);
    const rested = prowess(player.actor);
    await player.castFromSheet("Burst");
    expect(player.read().fatigue).toBe("heavy");
    const tired = prowess(player.actor);
    expect([tired.attack - rested.attack, tired.armour - rested.armour]).toEqual([-2, -1]);
    expect(Math.floor(tired.movement)).toBe(Math.floor(rested.movement / 4));

    await gm.act("recover", {}, 2, 19, 19, 19);
    expect(player.read().fatigue).toBe("heavy");
    for (let saves = 0; saves < 3; saves++) await gm.act("recover");
    expect(prowess(player.actor)).toEqual(rested);
    expect(player.actor.effects.size).toBe(0);
  });

  it("asks before a mortal cast, takes the hit points, and gives them back on undo", async () => {
    const { table, gm, player } = await wizard({ ruleset: "mana", options: { mortal: "collapse" } });
    await player.castFromSheet("Burst");
    table.resetCounts();
    await player.client.answer(false);
    await player.castFromSheet("Burst");
    expect(table.counts).toEqual({ writes: 0, messages: 0 });

    await player.client.answer(true);
    await player.client.dice(2);
    await player.castFromSheet("Burst");
    expect(player.stats().hp).toBe(0);
    await gm.undo();
    expect(player.stats().hp).toBe(20);
  });

  it("takes a point of Intelligence for a bad overreach, and gives it back on undo", async () => {
    const { table, gm, player } = await wizard({ ruleset: "spell-points" });
    await gm.addSpell({ name: "Wall", level: 4, time: "1", prepared: false });
    await player.client.answer(true);
    await player.client.dice(75, 12);
    await player.castFromSheet("Wall");
    expect([player.stats().int, lastCard(table).name]).toEqual([9, "Wall"]);
    await gm.undo();
    expect([player.stats().int, player.points()]).toEqual([10, 35]);
  });

  it("lets a caster defend with up to their level in points in a round", async () => {
    const { player } = await wizard({ ruleset: "spell-points" });
    const isRefused = async (amount) => (await player.act("defend", { amount })).refused;
    expect([await isRefused(3), await isRefused(3), player.points()]).toEqual([false, true, 32]);
  });

  it("leaves a fighter alone", async () => {
    const { table, gm, uuid } = await wizard({ ruleset: "mana", caster: { class: "fighter" }, spells: [] });
    await gm.update({ name: "Renamed" });
    expect(gm.read()).toBeUndefined();
    expect(table.source(uuid).flags.unslotted).toBeUndefined();
  });

  it("has nothing to report at start-up", async () => {
    const { join } = await wizard();
    expect(await (await join("gm2")).warnings()).toEqual([]);
  });
});
