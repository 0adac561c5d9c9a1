import { expect, it } from "vitest";
import { divineEminence } from "../../table/systems/dnd5e/samples/features.js";
import { onBothVersions, setUp, wizard } from "./dnd5e.js";

const rollToCast = {
  name: "Roll to cast",
  roll: { formula: "1d20", target: "10" },
  then: [{ if: "fail", lose: true }],
};

onBothVersions("custom rules", (version) => {
  const over = (ruleset, rule, data = wizard()) => setUp(data, { ...version, ruleset, rules: { customRules: [rule] } });

  it("over slots still spend the slot, in one write and one card", async () => {
    const { table, player } = await over("slots", rollToCast);
    await player.cast("Fireball", {}, 10);
    expect([player.stats().slots, table.counts, table.messages.at(-1).type]).toEqual([
      8,
      { writes: 1, messages: 1 },
      "usage",
    ]);
  });

  it("spend the slot of a lost spell, which the GM's undo gives back", async () => {
    const { table, gm, player } = await over("slots", rollToCast);
    const { key } = await player.cast("Haste", {}, 9);
    expect([player.stats().slots, table.messages.at(-1).type, player.actor.concentration.effects.size]).toEqual([
      8,
      "base",
      0,
    ]);
    await gm.undo(key);
    expect(player.stats().slots).toBe(9);
  });

  it("give the slot back, and no points, when the cast is undone under a pool", async () => {
    const { gm, player } = await over("slots", rollToCast);
    const { key } = await player.cast("Fireball", {}, 10);
    await gm.configure({ ruleset: "dmg-points" });
    await gm.act("set", { amount: 10 });
    await gm.undo(key);
    expect([player.stats().slots, player.points()]).toEqual([9, 10]);
  });

  it("spend no slot when it is waived", async () => {
    const { player } = await over("slots", { ...rollToCast, then: [{ if: "pass", waive: true }] });
    await player.cast("Fireball", {}, 10);
    expect(player.stats().slots).toBe(9);
  });

  it("cast with no slot left where a rule pays, and take what it says", async () => {
    const blood = {
      name: "Blood",
      when: "short",
      then: [{ damage: "2 * @spellLevel" }, { hitDice: "1" }, { exhaustion: "1" }],
    };
    const { gm, player } = await over("slots", blood);
    const taken = () => {
      const { hp, hd, exhaustion } = player.actor.system.attributes;
      return [hp.value, hd.value, exhaustion, player.stats().slots];
    };
    await player.cast("Fireball");
    await player.cast("Fireball");
    expect(taken()).toEqual([30, 5, 0, 7]);
    const { key } = await player.cast("Fireball");
    expect(taken()).toEqual([24, 4, 1, 7]);
    await gm.undo(key);
    expect(taken()).toEqual([30, 5, 0, 7]);
  });

  it("roll a save with the ability that they name", async () => {
    const rule = { ...rollToCast, roll: { save: "int", target: "13" } };
    const { table, player } = await over("free", rule);
    // Intelligence 16 adds 3, where Constitution would add 2.
    await player.cast("Fireball", {}, 10);
    expect([table.messages.map(({ type }) => type), player.stats().slots]).toEqual([["usage"], 9]);
  });

  it("over slots leave slot features and macros alone", async () => {
    const { player } = await over("slots", rollToCast, wizard(5, { items: [divineEminence()] }));
    await player.use("Divine Eminence");
    await player.update({ "system.spells.spell3.value": 1 });
    expect([player.stats().slots, player.api.history(player.actor)]).toEqual([7, []]);
  });
});
