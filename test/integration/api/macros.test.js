import { expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { entriesOf, imported } from "../../support/built-packs.js";

async function seat({ user = "player", rules = { ruleset: "dmg-points" }, system = "plain" } = {}) {
  const table = await openTable({ system });
  const gm = await table.join("gm");
  await gm.api.configure(rules);
  const client = await table.join(user, { dom: true });
  const addCaster = async () => client.actor(await gm.addCaster({ class: "wizard", level: 5 }, { owner: "player" }));
  async function run(name, scope, ...answers) {
    await client.answer(...answers);
    await new client.globals.Macro(await imported("macros", name)).execute(scope);
    await table.settle();
  }
  return { table, gm, client, addCaster, run, actor: await addCaster() };
}

it("spends and restores points, and does nothing when the question is closed", async () => {
  const { client, actor, run } = await seat();
  const points = [];
  for (const answer of [{ change: -9 }, { change: 4 }, null]) {
    await run("Spend or Restore Points", { actor }, answer);
    points.push(client.api.read(actor).points);
  }
  expect(points).toEqual([18, 22, 22]);
});

it.each(["plain", "dnd5e"])("rests every selected caster once on %s", async (system) => {
  const { client, actor, addCaster, run } = await seat({ system });
  const party = [actor, await addCaster()];
  for (const each of party) await client.api.spend(each, 10);
  client.globals.canvas.tokens.controlled.push(...party.map((each) => ({ actor: each })));

  await run("Rest", { actor }, "short");
  expect(party.map((each) => client.api.read(each).points)).toEqual([17, 17]);
  await run("Rest", { actor }, "long");
  expect(party.map((each) => client.api.read(each).points)).toEqual([27, 27]);
  expect(client.api.history(actor)).toHaveLength(3);
});

it("catches a tired caster's breath", async () => {
  const { table, gm, client, actor, run } = await seat({ rules: { ruleset: "mana", options: { levelUp: "max" } } });
  await gm.api.act(gm.actor(actor.uuid), "setFatigue", { amount: 2 });
  await table.settle();
  await client.dice(20);
  await run("Catch My Breath", { actor });
  expect(client.api.read(actor).fatigue).toBe("light");
});

it("sets the tide", async () => {
  const rules = { ruleset: "mana-check", options: { style: "die" } };
  const { client, actor, run } = await seat({ user: "gm", rules });
  await run("Set the Magical Tide", {}, { tide: -2 });
  // A level 5 caster's third level holds on 4, and now on 6.
  expect(client.api.quote(actor, 3).chance).toBeCloseTo(1 / 6);
});

it("opens the windows", async () => {
  const { client, actor, run } = await seat({ user: "gm" });
  await run("Open My Magic", { actor });
  await run("Open the Party Window");
  const titles = [...client.document.querySelectorAll(".window-title")].map(({ textContent }) => textContent);
  expect(titles).toEqual([`Magic: ${actor.name}`, client.game.i18n.localize("UNSLOTTED.party.title")]);
});

it("tells a player with no token why each macro does nothing", async () => {
  const { table, client, run } = await seat();
  table.resetCounts();
  const macros = await entriesOf("macros");
  expect(macros).toHaveLength(6);
  for (const { name } of macros) {
    await run(name);
    const warning = { type: "warning", message: expect.stringMatching(/^(Select a token|Only a GM)/) };
    expect(await client.notifications(), name).toEqual([warning]);
  }
  expect(table.counts).toEqual({ writes: 0, messages: 0 });
});
