import { describe, expect, it } from "vitest";
import { wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { feature } from "../../table/systems/dnd5e/samples/features.js";
import { onBothVersions, setUp, withItems, worn } from "./dnd5e.js";

const MANA = { ruleset: "mana" };

async function tire({ gm, table }, amount) {
  await gm.api.act(gm.actor, "setFatigue", { amount });
  await table.settle();
}

describe.each([13, 14])("fatigue on v%i", (generation) => {
  const speeds = (speeds) => (generation === 14 ? { speeds } : speeds);

  // Unfatigued, the wizard has AC 12, speed 30 and +7 to hit with a spell.
  it.each([
    [1, 7, 12, 22.5],
    [2, 6, 12, 15],
    [3, 5, 11, 7.5],
    [4, 3, 9, 5],
  ])("category %i leaves +%i to hit, AC %i and speed %d", async (category, attack, ac, walk) => {
    const users = await setUp(wizard, { ...MANA, generation });
    const { player } = users;
    await tire(users, category);
    await player.client.dice(10);
    const [roll] = await player.activity("Fire Bolt").rollAttack({}, { configure: false }, { create: false });
    expect(roll.total).toBe(10 + attack);
    expect(player.actor.system.attributes).toMatchObject({
      ac: { value: ac },
      movement: speeds({ walk, fly: 0, swim: 0 }),
    });
    await tire(users, 0);
    expect(player.actor.system.attributes).toMatchObject({ ac: { value: 12 }, movement: speeds({ walk: 30 }) });
  });
});

onBothVersions("heavy fatigue", (version) => {
  it("takes 2 off a flat attack", async () => {
    const staff = feature("Staff", "", [{ type: "attack", attack: { flat: true, bonus: "6" } }], "weapon");
    const users = await setUp(withItems(wizard, staff), { ...MANA, ...version });
    await tire(users, 3);
    await users.player.client.dice(10);
    const [roll] = await users.player.activity("Staff").rollAttack({}, { configure: false }, { create: false });
    expect(roll.total).toBe(10 + 6 - 2);
  });

  it("takes 1 off a flat Armour Class, and follows a change to the usual kind", async () => {
    const users = await setUp(wizard, { ...MANA, ...version });
    const { player } = users;
    const [flat, usual] =
      version.systemVersion === "6"
        ? [{ override: 15 }, { override: null }]
        : [{ calc: "flat", flat: 15 }, { calc: "default" }];
    await player.update({ "system.attributes.ac": flat });
    await tire(users, 3);
    expect(player.actor.system.attributes.ac.value).toBe(14);
    await player.update({ "system.attributes.ac": usual });
    expect(player.actor.system.attributes.ac.value).toBe(11);
  });
});

onBothVersions("a mortal cast", (version) => {
  /** A level 5 caster's Fireball is heavy, and a second one while heavily fatigued is mortal. */
  async function onTheBrink(options) {
    const users = await setUp(wizard, { ...MANA, ...version, options });
    await users.player.use("Fireball");
    return users;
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

  // Needing 9, 8, 7 or 6 on the d20, the save is made 60, 65, 70 or 75 times in 100. With advantage at +2, 1 - 0.45².
  it.each([
    ["Bless", "system.bonuses.abilities.save", "1d4", /\b(6[78]|3[23])%/],
    ["advantage", "system.abilities.con.save.roll.mode", "1", /\b(80|20)%/],
  ])("counts %s in those odds", async (name, key, value, odds) => {
    const { player } = await onTheBrink();
    await player.addItem(worn(name, [{ key, mode: 2, value }]));
    await player.client.answer(false);
    await player.use("Fireball");
    expect((await player.client.dialogs()).at(-1).content).toMatch(odds);
  });

  it("keeps its save off the spell's card, where dnd5e would take it for an attack", async () => {
    const { table, player } = await onTheBrink();
    await player.cast("Fireball", {}, 10, 3);
    expect(table.messages.at(-1)).toMatchObject({ type: "usage", rolls: [] });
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
  const { table, gm, player } = await setUp(wizard, { options: { hpPerPoint: 2 } });
  await gm.api.act(gm.actor, "set", { amount: 2 });
  await table.settle();
  await player.client.answer(true);
  const { key } = await player.cast("Fireball");
  expect([player.points(), player.actor.system.attributes.hp.value]).toEqual([0, 26]);
  await player.undo(key);
  expect([player.points(), player.actor.system.attributes.hp.value]).toEqual([2, 32]);
});

it("a fizzled overreach posts no spell card, begins no concentration, and can drain Intelligence", async () => {
  const data = character({ classes: { wizard: 3 }, spells: ["Haste"] });
  const { table, gm, player } = await setUp(data, { ruleset: "spell-points" });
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
