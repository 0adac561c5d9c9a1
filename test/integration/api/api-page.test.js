// Runs the examples of docs/api.md, and checks each result that the page states.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { setUpCaster } from "../../support/node.js";

const BOOK = ["Fire Bolt", "Mage Armor", "Shield", "Misty Step", "Flaming Sphere", "Fireball", "Haste", "Disintegrate"];
const wizard = (items = []) => character({ classes: { wizard: 5 }, spells: BOOK, items });

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const page = read("docs/api.md");
const RESULT = /^(.*); \/\/ → (.*)$/gm;

/** A word after the fence's language names where the example runs. */
const examples = [...page.matchAll(/^```js ?(\w*)\n(.*?)^```/gms)].map(({ 1: world, 2: code, index }) => ({
  heading: page
    .slice(0, index)
    .match(/^#+ .*/gm)
    .at(-1),
  world: world || "dnd5e",
  stated: code.match(RESULT)?.length ?? 0,
  code: code.replace(RESULT, "results.push([$1, $2]);"),
}));

async function runAsMacro(table, gm, uuid, code) {
  await table.addToken(uuid, { actorLink: true });
  return gm.run(`async () => {
    const token = canvas.tokens.placeables[0];
    const { actor } = token;
    const { api } = game.modules.get("unslotted");
    const results = [];
    { ${code} }
    return results;
  }`);
}

const WORLDS = {
  async dnd5e(code, generation) {
    const { table, gm, uuid } = await setUpCaster({ system: "dnd5e", generation, data: wizard() });
    return runAsMacro(table, gm.client, uuid, code);
  },

  async adnd(code, generation) {
    const table = await openTable({ system: "ose", generation });
    const gm = await table.join("gm");
    const uuid = await gm.addCaster({ level: 5 });
    await gm.driver.addSpell(gm.actor(uuid), { name: "Shield", level: 1, prepared: false });
    return runAsMacro(table, gm, uuid, code);
  },

  async module(code, generation) {
    const script = `() => { const results = (globalThis.results = []); ${code} }`;
    const table = await openTable({ generation, modules: [{ id: "example", script }] });
    return (await table.join("player")).globals.results;
  },
};

describe.each([13, 14])("on Foundry %i", (generation) => {
  it.each(examples)("$heading", async ({ world, code, stated }) => {
    const results = await WORLDS[world](code, generation);
    expect(results).toHaveLength(stated);
    for (const [found, result] of results) expect({ result: found }).toMatchObject({ result });
  });
});

it("has an example of every call and every hook", async () => {
  const { gm } = await setUpCaster();
  const hooks = [...read("src/foundry/types.d.ts").matchAll(/("unslotted\.\w+"): \(/g)].map(([, name]) => name);
  const wanted = [...Object.keys(gm.api).map((name) => `api.${name}(`), ...hooks];
  expect(hooks).toContain('"unslotted.cast"');
  expect(wanted.filter((name) => !examples.some(({ code }) => code.includes(name)))).toEqual([]);
});

it("lists effect keys that each do what it says", async () => {
  const keys = [...page.matchAll(/^\| `flags\.unslotted\.([\w.]+)`/gm)].map(([, key]) => key);
  const changes = keys.map((key) => ({ key: `flags.unslotted.${key}`, mode: 2, value: "1" }));
  const ring = {
    name: "Ring",
    type: "equipment",
    system: { equipped: true, attunement: "required", attuned: true, properties: ["mgc"] },
    effects: [{ name: "Ring", transfer: true, changes }],
  };
  const { gm, player } = await setUpCaster({ system: "dnd5e", data: wizard([ring]), options: { shortRest: "3" } });
  await player.act("set", { amount: 0 });
  await player.restFromSheet("short");
  const costs = ["Fireball", "Haste", "Shield"].map((name) => player.quote(name).cost);
  expect([player.pool(), ...costs]).toEqual(["4/28", 8, 7, 3]);

  // A hard check at +4 needs a 6 on both dice.
  await gm.configureActor({ ruleset: "mana-check" });
  expect(player.quote("Fireball").chance).toBeCloseTo(0.75 ** 2);
});
