import { describe, expect, it } from "vitest";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { double, setUpOn, VERSIONS } from "./set-up.js";

const setUp = setUpOn(VERSIONS[0]);
const data = character({ classes: { wizard: 5, warlock: 3 }, spells: ["Fireball"] });

describe("Argon", () => {
  async function showHud(options) {
    const world = await setUp({ data, modules: [double("argon")], ...options });
    const headings = world.player.client.globals.ui.ARGON.bind(world.player.actor);
    const shown = (slot) => headings[slot].querySelector(".unslotted-argon:not([hidden])")?.textContent;
    return { ...world, shown };
  }

  it("shows each level's price and the pool, and leaves pact slots to the HUD", async () => {
    const { player, shown } = await showHud();
    await player.cast("Fireball");
    expect(["spell1", "spell3", "pact"].map(shown)).toEqual(["2 pts · 22/27", "5 pts · 22/27", undefined]);
  });

  it("gives its pips back when the caster returns to slots", async () => {
    const { gm, shown } = await showHud();
    await gm.configure({ ruleset: "slots" });
    expect(shown("spell1")).toBeUndefined();
  });
});

describe("Token Action HUD", () => {
  async function showHud(options) {
    const world = await setUp({ data, modules: [double("token-action-hud")], ...options });
    const hud = Object.assign(world.player.client.game.tokenActionHud, { actor: world.player.actor });
    hud.update();
    const shown = (id) => [hud.groups[id].info1?.text, hud.groups[id].info2?.text];
    return { ...world, hud, shown };
  }

  it("shows each level's price and the pool, and leaves pact slots to the HUD", async () => {
    const { player, shown } = await showHud();
    await player.cast("Fireball");
    expect(["2nd-level-spells", "pact-spells"].map(shown)).toEqual([
      ["3 pts", "22/27"],
      ["2/2", undefined],
    ]);
  });

  it("shows the odds under Mana Checks", async () => {
    const { shown } = await showHud({ ruleset: "mana-check" });
    expect(shown("1st-level-spells")).toEqual(["91%", undefined]);
  });

  it("is rebuilt when the clock brings mana back, and not at a tick that brings none", async () => {
    const { gm, hud, shown } = await showHud({ ruleset: "mana" });
    await gm.act("set", { amount: 4 });
    const { builds } = hud;
    await gm.advance(1);
    expect(hud.builds).toBe(builds);
    await gm.advance(3600);
    expect(shown("1st-level-spells")[1]).toMatch(/^6\//);
  });
});

it("Dynamic Active Effects is given keys that work", async () => {
  const script = () =>
    Hooks.once("init", () => {
      game.modules.get("dae").api = { addAutoFields: (keys) => (globalThis.suggested = keys) };
    });
  const { gm } = await setUp({ modules: [{ id: "dae", script }] });
  const { suggested } = gm.client.globals;
  const keys = ["max", "cost.all", "cost.level3", "cost.evocation"].map((key) => `flags.unslotted.${key}`);
  expect(suggested).toEqual(expect.arrayContaining(keys));

  const changes = keys.map((key) => ({ key, type: "add", value: "1" }));
  await gm.settled(gm.actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Ring", system: { changes } }]));
  expect([gm.read().max, gm.quote("Fireball").cost]).toEqual([28, 8]);
});
