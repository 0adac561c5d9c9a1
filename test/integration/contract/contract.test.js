import { describe, expect, it } from "vitest";
import { HOSTS } from "./systems.js";
import { seat } from "../../support/contract.js";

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

describe.each(HOSTS)("$system", ({ system, prowess, armour }) => {
  async function wizard(more) {
    const at = await seat({ system, ...more });
    await at.learn("Veil", 2);
    await at.learn("Burst", 3);
    at.table.resetCounts();
    return at;
  }

  describe.each(RULESETS)("under $ruleset", ({ ruleset, options, dice = [], fresh, spent, next }) => {
    async function afterCasting(more) {
      const at = await wizard({ ruleset, options, ...more });
      expect(at.state()).toMatchObject(fresh);
      const { slots } = at.sheet();
      await at.player.dice(...dice);
      await at.click("Veil");
      return { ...at, slots };
    }

    it.each([
      { generation: 13, libWrapper: false },
      { generation: 14, libWrapper: true },
    ])("charges once, in one write and one card, and spends no slot (%j)", async (more) => {
      const { table, gm, uuid, sheet, slots, lastCard } = await afterCasting(more);
      expect(gm.api.read(gm.actor(uuid))).toMatchObject(spent);
      expect(sheet().slots).toBe(slots);
      expect(table.counts).toEqual({ writes: 1, messages: 1 });
      expect(lastCard().flags.unslotted.card).toMatchObject({ actor: uuid, kind: "cast", name: "Veil" });
    });

    it("undoes a cast, and marks its card", async () => {
      const { asGm, state, lastCard } = await afterCasting();
      await asGm("undo", lastCard().flags.unslotted.card.key);
      expect(state()).toMatchObject(fresh);
      expect(lastCard().flags.unslotted.card.undone).toBe(true);
    });

    it("refuses what cannot be paid for, says why, and changes nothing", async () => {
      const at = await afterCasting();
      if (fresh.points) await at.asGm("act", "set", { amount: 1 });
      at.table.resetCounts();
      await at.click("Veil");
      expect(at.table.counts).toEqual({ writes: 0, messages: 0 });
      expect(await at.warnings()).toHaveLength(1);
    });

    it("is made whole by a long rest", async () => {
      const { player, actor, settled, state } = await afterCasting();
      await settled((player.driver.rest ?? player.api.rest)(actor, "long"));
      expect(state()).toMatchObject(fresh);
    });

    it("follows a new level", async () => {
      const { player, actor, settled, state } = await afterCasting();
      await settled(player.driver.set(actor, { level: 6 }));
      expect(state()).toMatchObject(next);
    });

    it("gives each unlinked token a ledger of its own", async () => {
      const { table, gm, uuid, state, settled } = await wizard({ ruleset, options });
      const [one, other] = [
        await table.addToken(uuid, { actorLink: false }),
        await table.addToken(uuid, { actorLink: false }),
      ].map((id) => gm.actor(id));
      await gm.dice(...dice);
      await settled((gm.driver.cast ?? gm.api.cast)(one, one.items.getName("Veil")));
      expect(gm.api.read(one)).toMatchObject(spent);
      expect(gm.api.read(other)).toMatchObject(fresh);
      expect(state()).toMatchObject(fresh);
    });
  });

  it("cannot be overdrawn by two clicks at once", async () => {
    const { asGm, click, state, table } = await wizard({ ruleset: "dmg-points" });
    await asGm("act", "set", { amount: 4 });
    table.resetCounts();
    await Promise.all([click("Veil"), click("Veil")]);
    expect(state().points).toBe(1);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("lets no spell go off when its write is refused", async () => {
    const { table, click, state } = await wizard({ ruleset: "dmg-points" });
    table.network.refuse(({ type }) => type === "Actor");
    await click("Veil");
    expect(state().points).toBe(27);
    expect(table.counts.messages).toBe(0);
  });

  it("rolls a level's dice once, in chat", async () => {
    const { player, actor, settled, state, table } = await seat({
      system,
      caster: { level: 1 },
      options: { levelUp: "roll" },
    });
    await player.dice(3, 2);
    for (const level of [2, 1, 2]) await settled(player.driver.set(actor, { level }));
    expect(state().max).toBe(4 + 5);
    expect(table.messages.filter(({ flags }) => flags.unslotted?.card.kind === "levelUp")).toHaveLength(1);
  });

  it.each([13, 14])("makes heavy fatigue bite on v%i, until the host's saves lift it", async (generation) => {
    const { actor, click, update, asGm, gm, state } = await wizard({ generation });
    if (armour) await update(armour);
    const rested = prowess(actor);
    await click("Burst");
    expect(state().fatigue).toBe("heavy");
    const tired = prowess(actor);
    expect([tired.attack - rested.attack, tired.armour - rested.armour]).toEqual([-2, -1]);
    expect(Math.floor(tired.movement)).toBe(Math.floor(rested.movement / 4));

    await gm.dice(2, 19, 19, 19);
    await asGm("act", "recover");
    expect(state().fatigue).toBe("heavy");
    for (let saves = 0; saves < 3; saves++) await asGm("act", "recover");
    expect(prowess(actor)).toEqual(rested);
    expect(actor.effects.size).toBe(0);
  });

  it("asks before a mortal cast, takes the hit points, and gives them back on undo", async () => {
    const { player, click, sheet, asGm, table } = await wizard({ options: { mortal: "collapse" } });
    await click("Burst");
    table.resetCounts();
    await player.answer(false);
    await click("Burst");
    expect(table.counts).toEqual({ writes: 0, messages: 0 });

    await player.answer(true);
    await player.dice(2);
    await click("Burst");
    expect(sheet().hp).toBe(0);
    await asGm("undo");
    expect(sheet().hp).toBe(20);
  });

  it("takes a point of Intelligence for a bad overreach, and gives it back on undo", async () => {
    const { player, learn, click, sheet, state, asGm, lastCard } = await wizard({ ruleset: "spell-points" });
    await learn("Wall", 4, { prepared: false });
    await player.answer(true);
    await player.dice(75, 12);
    await click("Wall");
    expect(sheet().int).toBe(9);
    expect(lastCard().flags.unslotted.card.name).toBe("Wall");
    await asGm("undo");
    expect([sheet().int, state().points]).toEqual([10, 35]);
  });

  it("lets a caster defend with up to their level in points in a round", async () => {
    const { player, actor, settled, state } = await wizard({ ruleset: "spell-points" });
    const defend = (amount) => settled(player.api.act(actor, "defend", { amount }));
    expect([(await defend(3)).refused, (await defend(3)).refused, state().points]).toEqual([false, true, 32]);
  });

  it("leaves a fighter alone", async () => {
    const { state, uuid, table, update } = await seat({ system, caster: { class: "fighter" } });
    await update({ name: "Renamed" });
    expect(state()).toBeUndefined();
    expect(table.source(uuid).flags.unslotted).toBeUndefined();
  });

  it("has nothing to report at start-up", async () => {
    const { table } = await wizard();
    expect(await (await table.join("gm2")).notifications()).toEqual([]);
  });
});
