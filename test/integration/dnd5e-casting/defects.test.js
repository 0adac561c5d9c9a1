// The faults found in dnd5e-spellpoints 3.3.13, each tried on this module.
import { expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { classItem, npc } from "../../table/systems/dnd5e/samples/casters.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { textOf } from "../../support/node.js";
import { caster, change, setUp, wizard, worn } from "./dnd5e.js";

const costsWith = (first) => [0, first, 3, 5, 6, 7, 9, 10, 11, 13];

it("an unaffordable cast starts no concentration and no follow-up roll", async () => {
  const { table, player } = await setUp(wizard(5, { spells: ["Haste", "Magic Missile"] }));
  await player.act("set", { amount: 1 });
  table.resetCounts();
  await player.client.dice(4);
  for (const name of ["Haste", "Magic Missile"])
    expect(await player.settled(player.item(name).use({}, { configure: false }))).toBeUndefined();
  expect([table.counts, player.actor.effects.size, await player.client.diceLeft()]).toEqual([
    { writes: 0, messages: 0 },
    0,
    1,
  ]);
});

it("a short rest restores nothing", async () => {
  const { player } = await setUp();
  await player.castFromSheet("Fireball");
  await player.restFromSheet("short");
  expect(player.pool()).toBe("22/27");
});

it("two overlapping casts of 5 leave 17, from one client or two", async () => {
  const { table, player, gm } = await setUp();
  await Promise.all([player.castFromSheet("Fireball"), player.castFromSheet("Fireball")]);
  expect(player.pool()).toBe("17/27");
  table.network.chaos({ seed: 3 });
  await Promise.all([player.castFromSheet("Fireball"), gm.castFromSheet("Fireball")]);
  expect([player.pool(), gm.pool()]).toEqual(["7/27", "7/27"]);
});

it("paying in hit points takes only the shortfall, and Undo gives back both", async () => {
  const { player } = await setUp(wizard(), { rules: { options: { hpPerPoint: 2 } }, dom: true });
  await player.act("set", { amount: 4 });
  await player.client.answer(true);
  await player.castFromSheet("Fireball");
  expect([player.pool(), player.actor.system.attributes.hp.value]).toEqual(["0/27", 28]);
  await player.click(player.cards().at(-1).querySelector("[data-unslotted-action=undo]"));
  expect([player.pool(), player.actor.system.attributes.hp.value]).toEqual(["4/27", 30]);
});

it("a multiplying effect does not compound", async () => {
  const { player } = await setUp(wizard(5, { items: [worn("Crown", [change("max", "2", 1)])] }));
  for (let cast = 0; cast < 3; cast++) await player.castFromSheet("Fireball");
  expect(player.pool()).toBe("39/54");
});

it("taking 5 from 20 leaves 15, by the API or by typing -5", async () => {
  const { player } = await setUp(wizard(), { dom: true });
  await player.act("set", { amount: 20 });
  await player.settled(player.api.spend(player.actor, 5));
  expect(player.pool()).toBe("15/27");
  await player.fill((await player.openSheet()).querySelector(".unslotted-pool input"), "-5");
  expect(player.pool()).toBe("10/27");
});

function artificer(levels) {
  const item = classItem("wizard", levels);
  Object.assign(item.system, { identifier: "artificer", spellcasting: { progression: "artificer", ability: "int" } });
  return caster({}, { items: [item] });
}

it.each([
  ["artificer 5", artificer(5), "14/14"],
  ["paladin 1", caster({ paladin: 1 }), "4/4"],
  ["paladin 5 and fighter 1", caster({ paladin: 5, fighter: 1 }), "14/14"],
])("%s has the pool of its slot caster level", async (_name, data, pool) => {
  expect((await setUp(data)).player.pool()).toBe(pool);
});

it("a formula over the slots gives their worth", async () => {
  const maxFormula = "2 * @spells.spell1.max + 3 * @spells.spell2.max + 5 * @spells.spell3.max";
  expect((await setUp(wizard(6), { rules: { options: { maxFormula } } })).player.pool()).toBe("32/32");
});

it("a pact spell spends a pact slot and no points", async () => {
  const { player } = await setUp(
    caster({ wizard: 5, warlock: 3 }, { spells: [spell("Misty Step", { method: "pact" })] }),
  );
  await player.castFromSheet("Misty Step");
  expect([player.pool(), player.actor.system.spells.pact.value]).toEqual(["27/27", 1]);
});

it("a new pool is full, and a level adds to what is left", async () => {
  const { player } = await setUp();
  expect(player.pool()).toBe("27/27");
  await player.castFromSheet("Fireball");
  await player.settled(player.item("Wizard").update({ "system.levels": 6 }));
  expect(player.pool()).toBe("27/32");
});

it("a level-up is worked out on one client, and a new effect on none", async () => {
  const { table, player } = await setUp(wizard(1), { rules: { ruleset: "mana" } });
  await Promise.all(["player", "player2", "gm2"].map((user) => table.join(user)));
  table.resetCounts();
  await player.settled(player.item("Wizard").update({ "system.levels": 2 }));
  expect(table.counts).toEqual({ writes: 2, messages: 1 });
  table.resetCounts();
  await player.addItem(worn("Ring", [change("max", "5")]));
  expect(table.counts).toEqual({ writes: 1, messages: 0 });
});

it("a change of maximum and recovery together keeps both", async () => {
  const { player, gm } = await setUp();
  await gm.configureActor({ options: { maxFormula: "40", shortRest: "3" } });
  await player.act("set", { amount: 10 });
  await player.restFromSheet("short");
  expect(player.pool()).toBe("13/40");
});

it("markup in the names of an actor, a pool and a spell stays text", async () => {
  const name = '<img src="x" class="injected">';
  const data = wizard(5, { name, spells: [{ ...spell("Fireball"), name }] });
  const { player } = await setUp(data, { rules: { options: { poolName: name } }, dom: true });
  await player.openSheet();
  await player.castFromSheet(name);
  await player.settled(player.api.spend(player.actor, 20));
  await player.castFromSheet(name);
  expect(textOf(await player.openUsage(name))).toContain(`5 ${name}`);
  expect(player.client.document.querySelector(".injected")).toBeNull();
});

it("a cost that cannot be worked out refuses the spell", async () => {
  const { table, player } = await setUp(wizard(), { rules: { options: { costs: costsWith("@no.such.path") } } });
  await player.castFromSheet("Shield");
  expect(table.counts).toEqual({ writes: 0, messages: 0 });
  expect((await player.client.notifications())[0].message).toContain("@no.such.path");
});

it("a cost with dice is rolled once, when it is charged", async () => {
  const { player } = await setUp(wizard(), { rules: { options: { costs: costsWith("1d4") } }, dom: true });
  await player.client.dice(3, 1);
  await player.click((await player.openUsage("Shield")).querySelector("[data-action=use]"));
  expect([player.pool(), await player.client.diceLeft()]).toEqual(["24/27", 1]);
});

it.each(["gm", "blind", "self"])("an NPC's cast under %s shows players nothing", async (mode) => {
  const { table, gm, player } = await setUp(wizard(), {
    rules: { options: { npcs: true, privateBalance: false } },
    dom: true,
  });
  const mage = gm.with(await table.addActor(npc({ level: 5, spells: ["Fireball"] })));
  await gm.client.game.settings.set("core", "messageMode", mode);
  await mage.castFromSheet("Fireball");
  expect([gm.cards().length, player.cards().length]).toEqual([1, 0]);
});

it("the maximum follows a new class and a raised ability at once", async () => {
  const { player } = await setUp(wizard(), { rules: { options: { maxFormula: "@base + @abilities.int.mod" } } });
  await player.addItem(classItem("cleric", 1));
  expect(player.pool()).toBe("35/35");
  await player.settled(player.actor.update({ "system.abilities.int.value": 18 }));
  expect(player.pool()).toBe("36/36");
});

it("with two sheets open, each edits its own actor", async () => {
  const { player, addCaster } = await setUp(wizard(), { dom: true });
  const other = (await addCaster({ data: wizard() })).player;
  const first = await player.openSheet();
  await other.openSheet();
  await player.fill(first.querySelector(".unslotted-pool input"), "12");
  expect([player.pool(), other.pool()]).toEqual(["12/27", "27/27"]);
});

it("an item of ours with no actor raises no error, and an NPC can have the token bar", async () => {
  const { table, gm } = await setUp(wizard(), { rules: { options: { npcs: true } } });
  await gm.client.run(
    async (data) => (await Item.create(data)).effects.contents[0].update({ disabled: true }),
    worn("Ring", [change("max", "5")]),
  );
  const token = await table.addToken(await table.addActor(npc({ level: 5 })), {
    bar1: { attribute: "unslotted.pool" },
  });
  expect(gm.client.actor(token).token.getBarAttribute("bar1")).toMatchObject({ value: 27, max: 27 });
  expect(await table.takeProblems()).toEqual([]);
});

it("no global, Handlebars helper or default of the system's dialog is added", async () => {
  const footprint = (client) =>
    client.evaluate(() => [
      Object.keys(globalThis).sort(),
      Object.keys(Handlebars.helpers).sort(),
      dnd5e.applications.activity.ActivityUsageDialog.DEFAULT_OPTIONS.classes,
    ]);
  const without = await (await openTable({ system: "dnd5e", generation: 14, module: false, dom: true })).join("player");
  const { player } = await setUp(wizard(), { dom: true });
  await player.click((await player.openUsage("Fireball")).querySelector("[data-action=use]"));
  expect(await footprint(player.client)).toEqual(await footprint(without));
});
