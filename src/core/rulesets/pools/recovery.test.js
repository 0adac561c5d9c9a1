import { describe, expect, it } from "vitest";
import { english, rollsOf, setUpCaster } from "../../../../test/unit/support/caster.js";

describe.each(["mana", "spell-points", "dmg-points"])("under %s", (ruleset) => {
  async function drained(options, caster, world) {
    const wizard = await setUpCaster(ruleset, caster, { maxFormula: "30", fatigue: false, ...options }, world);
    await wizard.act("set", { amount: 0 });
    return wizard;
  }

  it("hourly formulas replace the ruleset's own recovery by time", async () => {
    const wizard = await drained({ hourly: { resting: "@max / 10", sleeping: 1 } });
    const seen = [];
    for (const [hours, pace] of [
      [5, "walking"],
      [2, "resting"],
      [8, "sleeping"],
    ]) {
      await wizard.pass(hours, pace);
      seen.push(wizard.read().points);
    }
    expect(seen).toEqual([0, 6, 14]);
  });

  it("an hourly rate counts from when it is set", async () => {
    const wizard = await drained({ hourly: { walking: 0 } });
    await wizard.advance(3600);
    await wizard.configure({ options: { hourly: { walking: "@casterLevel" } } });
    await wizard.advance(3600);
    expect(wizard.read().points).toBe(5);
  });

  it("a rest can roll dice, in its own entry, and knows the value and the hours", async () => {
    const wizard = await drained({ shortRest: "1d6 + @hours", longRest: "@value + @hours" });
    const { writes } = wizard.tally();
    await wizard.rest("short", 4);
    expect([wizard.read().points, wizard.tally().writes]).toEqual([5, writes + 1]);
    await wizard.rest("long");
    expect(wizard.read().points).toBe(5 + 5 + 8);
  });

  it("restoring says what came back, and is refused at a full pool", async () => {
    const wizard = await drained({ poolName: "ether" });
    expect((await wizard.act("restore", { amount: 500 })).lines).toEqual(["Regained 30 ether."]);
    expect((await wizard.act("restore", { amount: 1 })).code).toBe("poolFull");
    expect((await wizard.act("restoreSlots", { levels: [1] })).code).toBe("poolFull");
  });

  it("a lowered maximum shows its debt, and says when points go to it", async () => {
    const wizard = await drained();
    await wizard.configure({ options: { maxFormula: "20" } });
    expect(wizard.summary().pools).toMatchObject([{ value: 0, max: 20, debt: 10 }]);
    expect((await wizard.act("restore", { amount: 4 })).lines.at(-1)).toContain("Still owed: 6");
  });

  it("sorcery points can join the pool", async () => {
    const maxOf = async (options) => (await drained(options, { mostSorceryPoints: 5 }, { edition: "5e" })).read().max;
    expect([await maxOf({}), await maxOf({ sorceryFromPool: true })]).toEqual([30, 35]);
  });

  it("a maximum past the limit stops casting, and damages nothing", async () => {
    const wizard = await drained();
    await wizard.configure({ options: { maxFormula: "pow(10, 308)" } });
    expect((await wizard.cast(wizard.spell({ level: 1 }))).code).toBe("badFormula");
    await wizard.configure({ options: { maxFormula: "30" } });
    expect(wizard.read()).toMatchObject({ points: 0, max: 30 });
  });

  it("an actor with no casting class can be given a pool, and no spells with it", async () => {
    const fighter = await setUpCaster(ruleset, { classes: [] });
    expect(fighter.read()).toBeUndefined();
    await fighter.profile({ ruleset, options: { maxFormula: "7" } });
    await fighter.act("spend", { amount: 3 });
    expect([fighter.read().points, fighter.quote(3).code]).toEqual([4, "aboveHighest"]);
  });
});

it("Font of Magic gives no more points than would buy its sorcery points back", async () => {
  const sorcerer = await setUpCaster("mana", { level: 9 }, { maxFormula: "100" }, { edition: "5e" });
  const gains = [];
  for (const [index, sorceryPoints] of [2, 3, 5, 6, 7].entries()) {
    await sorcerer.act("set", { amount: 0 });
    await sorcerer.act("restoreSlots", { levels: [index + 1], sorceryPoints });
    gains.push(sorcerer.read().points);
  }
  expect(gains).toEqual([1, 3, 5, 6, 7]);
});

it("a drained ability shows on the card's balance", async () => {
  const wizard = await setUpCaster("spell-points", { int: 16, rolls: rollsOf(3, 1, 5) });
  const { card } = await wizard.cast(wizard.spell({ level: 4 }), {}, 1, 1);
  expect([card.verdict, english(card.secret)]).toEqual(["drained", "4 of 20 spell points left."]);
  expect(wizard.read()).toMatchObject({ points: 4, max: 20 });
});

it("the GM alone can reroll or type level dice, within limits", async () => {
  const wizard = await setUpCaster("mana", { level: 3, rolls: rollsOf(2, 2, 3) });
  expect((await wizard.act("rerollLevels", { levels: [3] })).code).toBe("gmOnly");
  await wizard.gm.act("rerollLevels", { levels: [3] }, 4, 3);
  expect(wizard.summary().levelDice).toMatchObject([{ total: 2 }, { level: 3, formula: "2d4", total: 7 }]);
  expect(wizard.read().max).toBe(4 + 2 + 7);
  expect((await wizard.gm.act("setRolls", { rolls: { 40000: 1 } })).code).toBe("badAmount");
});
