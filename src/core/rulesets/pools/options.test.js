import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../../../test/unit/support/caster.js";

describe("DMG Points", () => {
  it("has the guide's pools and costs", async () => {
    const wizard = await setUpCaster("dmg-points", { level: 1 });
    const pools = [];
    for (let level = 1; level <= 20; level++) {
      await wizard.set({ level });
      pools.push(wizard.read().max);
    }
    expect(pools).toEqual([4, 6, 14, 17, 27, 32, 38, 44, 57, 64, 73, 73, 83, 83, 94, 94, 107, 114, 123, 133]);
    const costs = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => wizard.quote(level).cost);
    expect(costs).toEqual([2, 3, 5, 6, 7, 9, 10, 11, 13]);
  });

  it("allows only levels reached, levels from 6 once a day, and restores on a long rest alone", async () => {
    const wizard = await setUpCaster("dmg-points", { level: 12 });
    const sixth = wizard.spell({ level: 6 });
    expect(wizard.quote(wizard.spell({ level: 7 })).code).toBe("aboveHighest");
    await wizard.cast(sixth);
    await wizard.rest("short");
    await wizard.pass(24, "sleeping");
    expect([wizard.quote(sixth).code, wizard.read().points]).toEqual(["onceADay", 64]);
    await wizard.rest("long");
    expect([wizard.quote(sixth).refused, wizard.read().points]).toEqual([false, 73]);
  });
});

// The plain costs of spell levels 1 and 3.
describe.each([
  ["mana", { fatigue: false }, 1, 5],
  ["spell-points", {}, 1, 3],
  ["dmg-points", {}, 2, 5],
])("under %s", (ruleset, own, first, third) => {
  const wizardWith = (options) => setUpCaster(ruleset, { level: 5 }, { maxFormula: "30", ...own, ...options });

  it("the maximum can come from a table or a formula", async () => {
    expect((await wizardWith({ maxFormula: "", maxTable: [1, 2, 3] })).read().max).toBe(3);
    expect((await wizardWith({ maxFormula: "@casterLevel * 2.5 + @abilities.int" })).read().max).toBe(22);
  });

  it("repeat casts can be dearer until a long rest", async () => {
    const wizard = await wizardWith({ maxFormula: "100", repeats: "dearer", repeatsFrom: 3 });
    const [low, high] = [wizard.spell({ level: 1 }), wizard.spell({ level: 3 })];
    const costs = [];
    for (const spell of [high, high, low, low, high]) costs.push((await wizard.cast(spell)).cost);
    expect(costs).toEqual([third, 2 * third, first, first, 4 * third]);
    await wizard.rest("long");
    expect(wizard.quote(high).cost).toBe(third);
  });

  it("each rest can restore a formula's worth in place of its own recovery", async () => {
    const wizard = await wizardWith({ shortRest: "@casterLevel", longRest: "@max / 4" });
    await wizard.act("set", { amount: 0 });
    await wizard.rest("short");
    await wizard.rest("long");
    expect(wizard.read().points).toBe(5 + 7);
  });

  it("a shortfall can be paid in hit points, once confirmed, and undone", async () => {
    const wizard = await wizardWith({ hpPerPoint: 2 });
    await wizard.act("set", { amount: 1 });
    const spell = wizard.spell({ level: 3 });
    expect(wizard.quote(spell).risks).toHaveLength(1);
    await wizard.cast(spell);
    expect([wizard.read().points, wizard.hp()]).toEqual([0, 20 - 2 * (third - 1)]);
    await wizard.undo();
    expect([wizard.read().points, wizard.hp()]).toEqual([1, 20]);
    await wizard.set({ hp: 1 });
    expect(wizard.quote(spell).code).toBe("short");
  });

  it("a price with dice is rolled once, and must be affordable at its highest", async () => {
    const wizard = await wizardWith();
    const spell = wizard.spell({ level: 1, price: "1d4 + 3" });
    expect(await wizard.cast(spell, {}, 2)).toMatchObject({ cost: 5 });
    await wizard.act("set", { amount: 6 });
    expect(wizard.quote(spell).code).toBe("short");
  });

  it.each(["@nothing", "@spellLevel - 5"])("a price of %s refuses the spell and never makes it free", async (price) => {
    const wizard = await wizardWith();
    expect(await wizard.cast(wizard.spell({ level: 1, price }))).toMatchObject({ code: "badPrice" });
  });

  it("an actor overrides one value and inherits the rest", async () => {
    const wizard = await wizardWith({ poolName: "Ether" });
    await wizard.profile({ options: { maxFormula: "7" } });
    expect(wizard.read()).toMatchObject({ max: 7, poolName: "Ether" });
    await wizard.profile({ options: { maxFormula: null } });
    expect(wizard.read().max).toBe(30);
  });
});

it("loses nothing to a change of ruleset and back", async () => {
  const wizard = await setUpCaster("spell-points", { level: 5 });
  await wizard.cast(wizard.spell({ level: 3 }));
  const before = wizard.read();
  for (const ruleset of ["dmg-points", "mana-check", "slots"]) {
    await wizard.configure({ ruleset });
    if (ruleset !== "slots") await wizard.cast("Spell 3");
  }
  await wizard.configure({ ruleset: "spell-points" });
  expect(wizard.read()).toEqual(before);
});
