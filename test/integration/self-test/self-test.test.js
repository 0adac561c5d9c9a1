import { describe, expect, it } from "vitest";
import { textOf } from "../../support/node.js";
import { openTable } from "../../table/node.js";
import { PLATFORMS } from "../contract/systems.js";
import { check, openCheck } from "./check.js";
import { FAULTS } from "./faults.js";

describe.each(PLATFORMS)("$name", ({ system, generation, systemVersion }) => {
  it("passes, unseen by players, and is left as it was", async () => {
    const { table, gm, player, before, report, passed } = await check({ system, generation, systemVersion });
    expect(report).not.toContain("[failed]");
    expect(passed).toEqual(expect.arrayContaining(["cast", "rest", "undo", "fatigue", "token", "cleared"]));
    expect(report).toMatch(new RegExp(`^Unslotted \\d[\\d.]+, Foundry ${generation}\\.\\d+, ${system} \\d`));
    expect(table.save()).toEqual(before);
    expect([...player.globals.seen, ...(await player.notifications())]).toEqual([]);
    expect([...gm.globals.foundry.applications.instances.keys()].filter((id) => /dialog|sheet/i.test(id))).toEqual([]);
  });
});

it("passes whatever the house rules are", async () => {
  const options = { "dmg-points": { slotsFrom: 1, longRest: "0" }, "spell-points": { totalPerDie: 5 } };
  const settings = { "unslotted.ruleset": "mana", "unslotted.rules": { options } };
  expect((await check({ system: "dnd5e", settings })).failed).toEqual([]);
});

it("passes beside Midi-QOL, Tidy 5e and libWrapper", async () => {
  const modules = ["midi-qol", "tidy5e-sheet"].map((id) => ({ id, esmodules: [`/systems/dnd5e/modules/${id}.js`] }));
  const { failed, report } = await check({ system: "dnd5e", modules, libWrapper: true });
  expect(failed).toEqual([]);
  expect(report).toContain("[skipped] dialog");
});

it("holds the clock against a module that moves it on a rest", async () => {
  const prepare = () => void Hooks.on("dnd5e.restCompleted", () => game.time.advance(28_800));
  const { gm } = await check({ system: "dnd5e", prepare });
  expect(gm.game.time.worldTime).toBe(0);
  expect(await gm.run(() => game.time.advance(6))).toBe(6);
});

describe("a broken assumption is named, and nothing is left behind", () => {
  it("has a fault below for every probe that all systems share", async () => {
    const { report } = await check({});
    const probes = [...report.matchAll(/^\[\w+] (\w+)/gm)].map(([, name]) => name);
    expect(Object.keys(FAULTS).sort()).toEqual(probes.sort());
  });

  it.each(Object.entries(FAULTS))("%s", async (probe, { prepare, leavesDocuments, ...options }) => {
    const { table, before, failed } = await check({ generation: 14, ...options, prepare });
    expect(failed).toContain(probe);
    if (!leavesDocuments) expect(table.save()).toEqual(before);
  });

  it.each([
    ["ose", "click", () => void (CONFIG.Item.documentClass.prototype.spendSpell = () => {})],
    ["ars", "fatigue", () => void (CONFIG.ActiveEffect.documentClass.prototype.apply = () => ({}))],
    ["plain", "tokenBar", () => void (CONFIG.Token.documentClass.prototype.getBarAttribute = () => null)],
  ])("%s: %s", async (system, probe, prepare) => {
    const { table, before, failed, find } = await check({ system, prepare });
    expect(failed).toEqual([probe]);
    expect(textOf(find("li"))).toMatch(/^Failed/);
    expect(table.save()).toEqual(before);
  });

  it("ars: a release without the methods that it once had", async () => {
    const settings = { "ars.without": ["chatRoll", "longRest", "dice"] };
    const { failed, passed } = await check({ system: "ars", settings });
    expect(failed).toEqual(["startUp"]);
    expect(passed).toEqual(expect.arrayContaining(["cast", "rest"]));
  });

  it("a system that has not been mapped", async () => {
    const { table, before, failed, passed } = await check({ settings: { "unslotted.mapping": {} } });
    expect(failed).toEqual(["startUp"]);
    expect(passed).toEqual(expect.arrayContaining(["cast", "rest", "undo"]));
    expect(table.save()).toEqual(before);
  });

  it("a step that never ends", async () => {
    const prepare = () => {
      const { setTimeout } = globalThis;
      let hurry = false;
      // Only the rest's time limit is cut short: it is set just after the undo.
      Hooks.once("unslotted.undo", () => (hurry = true));
      globalThis.setTimeout = (callback, delay) => {
        const isLimit = hurry && delay > 10_000;
        if (isLimit) hurry = false;
        return setTimeout(callback, isLimit ? 500 : delay);
      };
      CONFIG.Actor.documentClass.prototype.longRest = () => new Promise(() => {});
    };
    const { table, before, failed } = await check({ system: "ars", prepare });
    expect(failed).toEqual(["rest"]);
    expect(table.save()).toEqual(before);
  });

  it("a world that refuses the caster", async () => {
    const { failed, passed } = await check({ prepare: () => void Hooks.on("preCreateActor", () => false) });
    expect([failed, passed]).toEqual([["caster"], ["startUp", "cleared"]]);
  });
});

it("keeps names and addresses out of the report when a step throws", async () => {
  const prepare = () => {
    CONFIG.Actor.documentClass.prototype.longRest = () => {
      throw new Error(`Ysolde Marrow of ${game.world.title} (${game.user.name}) at https://table.example/game`);
    };
  };
  const modules = [{ id: "marrow-family-game" }, { id: "dice-so-nice", manifest: "module.json", version: "5.1.0" }];
  const { table, gm, before, report, find } = await check({ system: "dnd5e", prepare, modules });
  expect(report).toContain("[failed] rest: <name> of <name> (<name>) at <address>");
  expect(report).toContain("dice-so-nice 5.1.0, 1 unpublished");
  expect(report).not.toMatch(/marrow/i);
  expect(table.save()).toEqual(before);
  find("[data-action=copy]").click();
  expect(gm.standIn.clipboard).toBe(report);
});

describe("a reload in the middle of a check", () => {
  /** Runs the check until it has made a scene, and then drops the GM's connection. */
  async function interrupted() {
    const table = await openTable({ system: "dnd5e", generation: 14 });
    const { documents } = table.save();
    const gm = await table.join("gm", { dom: true });
    await openCheck(gm);
    const stopped = new Promise((resolve) => gm.Hooks.once("createScene", () => resolve(table.network.hold(gm))));
    gm.document.querySelector(".unslotted-world-check [data-action=run]").click();
    await stopped;
    const made = () => ["Actor", "Scene"].map((type) => Object.keys(table.save().documents[type]).length);
    return { table, gm, documents, made };
  }

  it.each(["gm", "gm2"])("is cleared away when %s next enters", async (user) => {
    const { table, gm, documents, made } = await interrupted();
    await gm.disconnect();
    expect([made(), table.messages.length > 0]).toEqual([[1, 2], true]);
    await table.join(user);
    expect(table.save().documents).toEqual(documents);
  });

  it("is told apart from another GM's check that is still running", async () => {
    const { table, made } = await interrupted();
    await table.join("gm2");
    expect(made()).toEqual([1, 2]);
  });
});

it("does not open for a player", async () => {
  const player = await (await openTable()).join("player", { dom: true });
  await openCheck(player);
  expect(player.document.querySelector(".unslotted-world-check")).toBeNull();
});
