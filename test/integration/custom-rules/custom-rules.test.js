import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

/** Custom rules through each system's adapter. The language itself is tested beside its source. */

const COSTLY = {
  name: "Costly",
  counter: { start: 3 },
  roll: { formula: "1d20 + @castingMod", target: "12 + @spellLevel" },
  then: [
    { if: "fail", damage: "1d4" },
    { if: "fail", counter: -1 },
    { if: "fail", close: "spell", rounds: 3 },
  ],
};

const hpOf = ({ client, actor }) => client.driver.read(actor).hp;

describe.each(["plain", "ars", "ose", "dnd5e"])("on %s", (system) => {
  const wizard = (ruleset, customRules) =>
    setUpCaster({ system, ruleset, rules: { customRules }, spells: [1, { level: 2, name: "St. Elmo" }] });

  it("a cast under custom rules makes no more requests than one without, and Undo gives all of it back", async () => {
    const plain = await wizard("dmg-points", []);
    plain.table.resetCounts();
    await plain.player.cast("St. Elmo");

    const { table, gm, player } = await wizard("dmg-points", [COSTLY]);
    const before = [player.read(), hpOf(player)];
    table.resetCounts();
    const { key } = await player.cast("St. Elmo", {}, 1, 4);
    expect(table.counts).toEqual(plain.table.counts);
    expect([hpOf(player), player.read().points, player.read().counters]).toMatchObject([16, 24, [{ value: 2 }]]);
    expect([player.quote("St. Elmo").code, player.quote("Spell 1").refused]).toEqual(["closedFor", false]);
    await gm.undo(key);
    expect([player.read(), hpOf(player)]).toEqual(before);
  });

  it("a place's rule draws from a table that the player does not own, on that scene alone", async () => {
    const { table, gm, player } = await wizard("free", []);
    const uuid = await gm.run(async () => {
      const results = [
        { description: "<p>Smoke</p>", range: [1, 1] },
        { description: "<p>Frogs &amp; <b>toads</b></p>", range: [2, 2] },
      ];
      await Scene.create({ name: "Waste", active: true });
      return (await CONFIG.RollTable.documentClass.create({ name: "Surges", results })).uuid;
    });
    await gm.configure({ customRules: [{ name: "Wild zone", place: true, then: [{ table: uuid }] }] });
    const lastDraws = () => table.messages.at(-1).flags.unslotted.card.draws;
    await player.cast("Spell 1");
    expect(lastDraws()).toBeUndefined();
    await gm.run(() => game.scenes.active.update({ "flags.unslotted.places": ["Wild zone"] }));
    await player.cast("Spell 1", {}, 2);
    expect(lastDraws()).toEqual([{ table: "Surges", text: "Frogs & toads" }]);
  });
});

describe("on dnd5e", () => {
  const slotsOf = ({ client, actor }) => client.driver.read(actor).slots;

  it("the system's slot pays for a lost spell and not for a waived one, and Undo returns it", async () => {
    const defile = {
      name: "Defile",
      roll: { save: "con", target: 15 },
      then: [
        { if: "pass", waive: true },
        { if: "fail", lose: true },
      ],
    };
    const { gm, player } = await setUpCaster({
      system: "dnd5e",
      ruleset: "slots",
      rules: { customRules: [defile] },
      spells: [1],
    });
    expect(player.quote("Spell 1").refused).toBe(false);
    await player.cast("Spell 1", {}, 13);
    expect(slotsOf(player)).toBe(9);
    const { key, goesOff } = await player.cast("Spell 1", {}, 12);
    expect([goesOff, slotsOf(player)]).toEqual([false, 8]);
    await gm.undo(key);
    expect(slotsOf(player)).toBe(9);
  });

  it("the dice of the system's own rest are rolled once, just after it", async () => {
    const { gm, player } = await setUpCaster({ system: "dnd5e", options: { shortRest: "1d6 + @hours" } });
    await player.act("set", { amount: 0 });
    for (const { client } of [gm, player]) await client.dice(4);
    await player.restFromSheet("short");
    expect(player.read().points).toBe(5);
  });
});

it("a wrong rule names its field, and changes nothing", async () => {
  const { gm, player } = await setUpCaster({ spells: [1] });
  const wrong = gm.configure({ ruleset: "free", customRules: [COSTLY, { name: "Typo", then: [{ damage: "2 +" }] }] });
  await expect(wrong).rejects.toThrow("customRules.1.then.0.damage");
  expect(player.read()).toMatchObject({ ruleset: "dmg-points", points: 27 });
});
