// What ARS, OSE and mapped systems share.
import { describe, expect, it } from "vitest";
import { setUpCaster, textOf } from "../../support/node.js";
import { actorData, classData, spellData } from "../../table/systems/ars/data.js";
import { casterData } from "../../table/systems/ose/driver.js";

const CONSTITUTION = {
  ars: "system.abilities.con.value",
  ose: "system.scores.con.value",
  plain: "system.abilities.con",
};
const RITE = { name: "Rite", level: 1, notes: { time: "2 rounds", formula: "(@level)d4" } };

describe.each(["ars", "ose", "plain"])("on %s", (system) => {
  it("a long casting rolls nothing until it is released, and then only a GM can undo it", async () => {
    const { table, gm, player } = await setUpCaster({ system, ruleset: "spell-points", spells: [RITE] });
    const combat = await gm.startCombat();
    await player.cast("Rite", { extra: ["damage"] }, 1, 1, 1, 1, 2);
    expect([await player.client.diceLeft(), player.client.game.ars?.lastCard]).toEqual([5, undefined]);
    await combat.nextRound();
    await combat.nextRound();
    await player.act("release");
    expect(textOf(table.messages.at(-1))).toMatch(/5d4 \+ 5 .* 11\b/);
    expect(await player.undo()).toMatchObject({ refused: true });
    expect(player.pool()).toBe("33/35");
  });

  it("a player may undo a cast that has rolled nothing, and not one that has", async () => {
    const { player } = await setUpCaster({ system, spells: [1, RITE] });
    await player.cast("Spell 1");
    await player.undo();
    await player.cast("Rite");
    await player.undo();
    expect(player.pool()).toBe("25/27");
  });

  it("a fighter can be given a pool", async () => {
    const { gm, player } = await setUpCaster({ system, caster: { class: "fighter", level: 5 } });
    await gm.configureActor({ ruleset: "dmg-points", options: { maxFormula: "10" } });
    await player.act("spend", { amount: 3 });
    expect(player.pool()).toBe("7/10");
  });

  it("a custom rule's save goes by the ability, and its damage comes back with an undo", async () => {
    const rule = { name: "Backlash", roll: { save: "con", target: "12" }, then: [{ if: "fail", damage: "3" }] };
    const { gm, player } = await setUpCaster({
      system,
      ruleset: "free",
      rules: { customRules: [rule] },
      spells: [1],
    });
    await gm.update({ [CONSTITUTION[system]]: 14 });
    await player.cast("Spell 1", {}, 10);
    expect(player.stats().hp).toBe(20);
    await player.cast("Spell 1", {}, 9);
    expect(player.stats().hp).toBe(17);
    await gm.undo();
    expect(player.stats().hp).toBe(20);
  });
});

describe.each(["ars", "ose"])("custom rules over the slots of %s", (system) => {
  const over = (rule) => setUpCaster({ system, ruleset: "slots", rules: { customRules: [rule] }, spells: [1] });
  const left = ({ stats }) => [stats().slots, stats().hp];

  it("spend the slot in the same write, and an undo returns it", async () => {
    const { table, player } = await over({ name: "Blood", then: [{ damage: "2" }] });
    await player.castFromSheet("Spell 1");
    expect([left(player), table.counts]).toEqual([[0, 18], { writes: 1, messages: 1 }]);
    expect(await player.cast("Spell 1")).toMatchObject({ refused: true });
    await player.undo();
    expect(left(player)).toEqual([1, 20]);
  });

  it.each([
    ["spend it for a spell that is lost", { if: "fail", lose: true }, 1, 0],
    ["keep it when it is waived", { if: "pass", waive: true }, 20, 1],
  ])("%s", async (_what, step, face, slots) => {
    const { player } = await over({ name: "Roll", roll: { formula: "1d20", target: "10" }, then: [step] });
    await player.cast("Spell 1", {}, face);
    expect(player.stats().slots).toBe(slots);
  });

  it("pay for a spell whose slot is gone, if they are for when the caster is short", async () => {
    const { player } = await over({ name: "Overcast", when: "short", then: [{ damage: "4" }] });
    await player.cast("Spell 1");
    await player.cast("Spell 1");
    expect(left(player)).toEqual([0, 16]);
  });
});

const MAGE_CLERIC = {
  ars: actorData({
    name: "Both",
    classes: [classData("Mage", 5, { magic: "arcane" }), classData("Cleric", 5, { magic: "divine" })],
    memorised: [spellData("Mend", 1, { type: "Divine" })],
  }),
  ose: {
    ...casterData({ name: "Both", class: "Mage/Cleric", level: 5, int: 10, wis: 10, hp: 9, maxHp: 9, save: 14 }),
    items: [{ name: "Mend", type: "spell", system: { lvl: 1, class: "Cleric", memorized: 1, cast: 1 } }],
  },
};

it.each(["ars", "ose"])(
  "on %s, one press of Long rest is one night for a mage/cleric's mana and slots",
  async (system) => {
    const options = { maxFormula: "1000" };
    const { table, gm, player } = await setUpCaster({ system, ruleset: "mana", options, data: MAGE_CLERIC[system] });
    await gm.act("set", { amount: 0 });
    await player.castFromSheet("Mend");
    await player.rest("short");
    expect([player.points(), player.stats().slots]).toEqual([50, 0]);
    table.resetCounts();
    await player.rest("long");
    expect([player.points(), player.stats().slots, table.counts.messages]).toEqual([850, 1, 1]);
  },
);
