import { describe, expect, it } from "vitest";
import { wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { seat } from "../../support/dnd5e.js";

const MANA = { ruleset: "mana" };

async function tire({ gm, table }, amount) {
  await gm.client.api.act(gm.actor, "setFatigue", { amount });
  await table.settle();
}

describe.each([13, 14])("fatigue on v%i", (generation) => {
  // Unfatigued, the wizard has AC 12, speed 30 and +7 to hit with a spell.
  it.each([
    [1, 7, 12, 22.5],
    [2, 6, 12, 15],
    [3, 5, 11, 7.5],
    [4, 3, 9, 5],
  ])("category %i leaves +%i to hit, AC %i and speed %d", async (category, attack, ac, walk) => {
    const seated = await seat(wizard, { ...MANA, generation });
    const { player } = seated;
    await tire(seated, category);
    await player.client.dice(10);
    const [roll] = await player.activity("Fire Bolt").rollAttack({}, { configure: false }, { create: false });
    expect(roll.total).toBe(10 + attack);
    expect(player.actor.system.attributes).toMatchObject({ ac: { value: ac }, movement: { walk, fly: 0, swim: 0 } });
    await tire(seated, 0);
    expect(player.actor.system.attributes).toMatchObject({ ac: { value: 12 }, movement: { walk: 30 } });
  });
});

describe("a mortal cast", () => {
  /** A level 5 caster's Fireball is heavy, and a second one while heavily fatigued is mortal. */
  async function onTheBrink(options) {
    const seated = await seat(wizard, { ...MANA, options });
    await seated.player.use("Fireball");
    return seated;
  }

  it("names the odds of the Constitution save, and does nothing when declined", async () => {
    const { table, player } = await onTheBrink();
    table.resetCounts();
    await player.client.answer(false);
    expect(await player.use("Fireball")).toBeUndefined();
    // At +2 against DC 12, a 10 or more saves.
    expect((await player.client.dialogs()).at(-1).content).toMatch(/55%|45%/);
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("counts exhaustion in those odds", async () => {
    const { player } = await onTheBrink();
    await player.update({ "system.attributes.exhaustion": 2 });
    await player.client.answer(false);
    await player.use("Fireball");
    expect((await player.client.dialogs()).at(-1).content).toMatch(/35%|65%/);
  });

  it("drops the caster to 0 hit points on a failure, which the GM can undo", async () => {
    const { gm, player } = await onTheBrink();
    await player.client.answer(true);
    await player.client.dice(9);
    const { key } = await player.cast("Fireball");
    expect([player.actor.system.attributes.hp.value, player.actor.statuses.has("dead")]).toEqual([0, false]);
    await gm.undo(key);
    expect(player.actor.system.attributes.hp.value).toBe(32);
  });

  it("is undone to no more than full hit points", async () => {
    const { table, uuid, gm, player } = await onTheBrink();
    await player.client.answer(true);
    await player.client.dice(9);
    const { key } = await player.cast("Fireball");
    await player.update({ "system.attributes.hp.value": 20 });
    await gm.undo(key);
    expect(table.source(uuid).system.attributes.hp.value).toBe(32);
  });

  it("kills where the GM says so", async () => {
    const { player } = await onTheBrink({ mortal: "death" });
    await player.client.answer(true);
    await player.client.dice(9);
    await player.use("Fireball");
    expect(player.actor.statuses.has("dead")).toBe(true);
  });

  it("leaves the caster unconscious on a success, unable to cast even a cantrip", async () => {
    const { player } = await onTheBrink();
    await player.client.answer(true);
    await player.client.dice(10, 3);
    await player.use("Fireball");
    expect(player.read()).toMatchObject({ fatigue: "severe", dead: false });
    expect(await player.use("Fire Bolt")).toBeUndefined();
  });
});

it("pays a shortfall in hit points once confirmed, and gives them back on an undo", async () => {
  const { table, gm, player } = await seat(wizard, { options: { hpPerPoint: 2 } });
  await gm.client.api.act(gm.actor, "set", { amount: 2 });
  await table.settle();
  await player.client.answer(true);
  const { key } = await player.cast("Fireball");
  expect([player.points(), player.actor.system.attributes.hp.value]).toEqual([0, 26]);
  await player.undo(key);
  expect([player.points(), player.actor.system.attributes.hp.value]).toEqual([2, 32]);
});

it("a fizzled overreach posts no spell card, begins no concentration, and can drain Intelligence", async () => {
  const data = character({ classes: { wizard: 3 }, spells: ["Haste"] });
  const { table, gm, player } = await seat(data, { ruleset: "spell-points" });
  await player.client.answer(true);
  await player.client.dice(75, 9);
  const { key, fizzled } = await player.cast("Haste");
  expect([fizzled, player.actor.system.abilities.int.value, player.actor.concentration.effects.size]).toEqual([
    true,
    15,
    0,
  ]);
  expect(table.messages.map(({ type }) => type)).toEqual(["base"]);
  await gm.undo(key);
  expect(player.actor.system.abilities.int.value).toBe(16);
});
