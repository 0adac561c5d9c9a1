// The faults found in dnd5e-spellpoints 3.3.13, each tried on this module.
import { expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { classItem, npc } from "../../table/systems/dnd5e/samples/casters.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { cardsOf, caster, change, seat, sitDown, textOf, wizard, worn } from "../../support/dnd5e-situations.js";

const costsWith = (first) => [0, first, 3, 5, 6, 7, 9, 10, 11, 13];

it("an unaffordable cast starts no concentration and no follow-up roll", async () => {
  const { table, player, me } = await sitDown(wizard(5, { spells: ["Haste", "Magic Missile"] }));
  await me.setPoints(1);
  table.resetCounts();
  await player.dice(4);
  for (const name of ["Haste", "Magic Missile"])
    expect(await me.act(me.item(name).use({}, { configure: false }))).toBeUndefined();
  expect([table.counts, me.actor.effects.size, await player.diceLeft()]).toEqual([{ writes: 0, messages: 0 }, 0, 1]);
});

it("a short rest restores nothing", async () => {
  const { me } = await sitDown();
  await me.cast("Fireball");
  await me.rest("short");
  expect(me.pool).toBe("22/27");
});

it("two overlapping casts of 5 leave 17, from one client or two", async () => {
  const { table, me, asGm } = await sitDown();
  await Promise.all([me.cast("Fireball"), me.cast("Fireball")]);
  expect(me.pool).toBe("17/27");
  table.network.chaos({ seed: 3 });
  await Promise.all([me.cast("Fireball"), asGm.cast("Fireball")]);
  expect([me.pool, asGm.pool]).toEqual(["7/27", "7/27"]);
});

it("paying in hit points takes only the shortfall, and Refund gives back both", async () => {
  const { player, me } = await sitDown(wizard(), { rules: { options: { hpPerPoint: 2 } }, dom: true });
  await me.setPoints(4);
  await player.answer(true);
  await me.cast("Fireball");
  expect([me.pool, me.actor.system.attributes.hp.value]).toEqual(["0/27", 28]);
  await me.click(cardsOf(player).at(-1), "[data-action=refundResource]");
  expect([me.pool, me.actor.system.attributes.hp.value]).toEqual(["4/27", 30]);
});

it("a multiplying effect does not compound", async () => {
  const { me } = await sitDown(wizard(5, { items: [worn("Crown", [change("max", "2", 1)])] }));
  for (let cast = 0; cast < 3; cast++) await me.cast("Fireball");
  expect(me.pool).toBe("39/54");
});

it("taking 5 from 20 leaves 15, by the API or by typing -5", async () => {
  const { player, me } = await sitDown(wizard(), { dom: true });
  await me.setPoints(20);
  await me.act(player.api.spend(me.actor, 5));
  expect(me.pool).toBe("15/27");
  await me.type((await me.openSheet()).querySelector(".unslotted-pool input"), "-5");
  expect(me.pool).toBe("10/27");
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
  expect((await sitDown(data)).me.pool).toBe(pool);
});

it("a formula over the slots gives their worth", async () => {
  const maxFormula = "2 * @spells.spell1.max + 3 * @spells.spell2.max + 5 * @spells.spell3.max";
  expect((await sitDown(wizard(6), { rules: { options: { maxFormula } } })).me.pool).toBe("32/32");
});

it("a pact spell spends a pact slot and no points", async () => {
  const { me } = await sitDown(
    caster({ wizard: 5, warlock: 3 }, { spells: [spell("Misty Step", { method: "pact" })] }),
  );
  await me.cast("Misty Step");
  expect([me.pool, me.actor.system.spells.pact.value]).toEqual(["27/27", 1]);
});

it("a new pool is full, and a level adds to what is left", async () => {
  const { me } = await sitDown();
  expect(me.pool).toBe("27/27");
  await me.cast("Fireball");
  await me.act(me.item("Wizard").update({ "system.levels": 6 }));
  expect(me.pool).toBe("27/32");
});

it("a level-up is worked out on one client, and a new effect on none", async () => {
  const { table, me } = await sitDown(wizard(1), { rules: { ruleset: "mana" } });
  await Promise.all(["player", "player2", "gm2"].map((user) => table.join(user)));
  table.resetCounts();
  await me.act(me.item("Wizard").update({ "system.levels": 2 }));
  expect(table.counts).toEqual({ writes: 2, messages: 1 });
  table.resetCounts();
  await me.give(worn("Ring", [change("max", "5")]));
  expect(table.counts).toEqual({ writes: 1, messages: 0 });
});

it("a change of maximum and recovery together keeps both", async () => {
  const { me, asGm } = await sitDown();
  await asGm.configure({ options: { maxFormula: "40", shortRest: "3" } });
  await me.setPoints(10);
  await me.rest("short");
  expect(me.pool).toBe("13/40");
});

it("markup in the names of an actor, a pool and a spell stays text", async () => {
  const name = '<img src="x" class="injected">';
  const data = wizard(5, { name, spells: [{ ...spell("Fireball"), name }] });
  const { player, me } = await sitDown(data, { rules: { options: { poolName: name } }, dom: true });
  await me.openSheet();
  await me.cast(name);
  await me.act(player.api.spend(me.actor, 20));
  await me.cast(name);
  expect(textOf(await me.openDialog(name))).toContain(`5 ${name}`);
  expect(player.document.querySelector(".injected")).toBeNull();
});

it("a cost that cannot be worked out refuses the spell", async () => {
  const { table, player, me } = await sitDown(wizard(), { rules: { options: { costs: costsWith("@no.such.path") } } });
  await me.cast("Shield");
  expect(table.counts).toEqual({ writes: 0, messages: 0 });
  expect((await player.notifications())[0].message).toContain("@no.such.path");
});

it("a cost with dice is rolled once, when it is charged", async () => {
  const { player, me } = await sitDown(wizard(), { rules: { options: { costs: costsWith("1d4") } }, dom: true });
  await player.dice(3, 1);
  await me.click(await me.openDialog("Shield"), "[data-action=use]");
  expect([me.pool, await player.diceLeft()]).toEqual(["24/27", 1]);
});

it.each(["gmroll", "blindroll", "selfroll"])("an NPC's cast under %s shows players nothing", async (mode) => {
  const { table, gm, player } = await sitDown(wizard(), {
    rules: { options: { npcs: true, privateBalance: false } },
    dom: true,
  });
  const mage = seat(gm, await table.addActor(npc({ level: 5, spells: ["Fireball"] })));
  await gm.game.settings.set("core", "rollMode", mode);
  await mage.cast("Fireball");
  expect([cardsOf(gm).length, cardsOf(player).length]).toEqual([1, 0]);
});

it("the maximum follows a new class and a raised ability at once", async () => {
  const { me } = await sitDown(wizard(), { rules: { options: { maxFormula: "@base + @abilities.int.mod" } } });
  await me.give(classItem("cleric", 1));
  expect(me.pool).toBe("35/35");
  await me.act(me.actor.update({ "system.abilities.int.value": 18 }));
  expect(me.pool).toBe("36/36");
});

it("with two sheets open, each edits its own actor", async () => {
  const { me, add } = await sitDown(wizard(), { dom: true });
  const other = await add(wizard());
  const first = await me.openSheet();
  await other.openSheet();
  await me.type(first.querySelector(".unslotted-pool input"), "12");
  expect([me.pool, other.pool]).toEqual(["12/27", "27/27"]);
});

it("an item of ours with no actor raises no error, and an NPC can have the token bar", async () => {
  const { table, gm } = await sitDown(wizard(), { rules: { options: { npcs: true } } });
  await gm.run(
    async (data) => (await Item.create(data)).effects.contents[0].update({ disabled: true }),
    worn("Ring", [change("max", "5")]),
  );
  const token = await table.addToken(await table.addActor(npc({ level: 5 })), {
    bar1: { attribute: "unslotted.pool" },
  });
  expect(gm.actor(token).token.getBarAttribute("bar1")).toMatchObject({ value: 27, max: 27 });
  expect(await table.takeProblems()).toEqual([]);
});

it("no global, Handlebars helper or default of the system's dialog is added", async () => {
  const footprint = (client) =>
    client.evaluate(() => [
      Object.keys(globalThis).sort(),
      Object.keys(Handlebars.helpers).sort(),
      dnd5e.applications.activity.ActivityUsageDialog.DEFAULT_OPTIONS.classes,
    ]);
  const without = await (await openTable({ system: "dnd5e", module: false, dom: true })).join("player");
  const { player, me } = await sitDown(wizard(), { dom: true });
  await me.click(await me.openDialog("Fireball"), "[data-action=use]");
  expect(await footprint(player)).toEqual(await footprint(without));
});
