import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { MODULE_DIR, readJson } from "../../../tools/project.js";
import { openTable } from "../../table/browser.js";

const DMG_POINTS = { "unslotted.ruleset": "dmg-points" };

function copyOfBuild() {
  const moduleDir = mkdtempSync(path.join(tmpdir(), "unslotted-loading-"));
  onTestFinished(() => rmSync(moduleDir, { recursive: true }));
  cpSync(MODULE_DIR, moduleDir, { recursive: true });
  return moduleDir;
}

/** The module's scripts that a page has asked for, by the names of their chunks. */
const scriptsOf = (client) =>
  client.run(() =>
    performance
      .getEntriesByType("resource")
      .flatMap(({ name }) => /modules\/unslotted\/(?:chunks\/)?([a-z]+).*\.js$/.exec(name)?.[1] ?? []),
  );

const START_UP = ["unslotted", "start"];

// These run in a page.

const countRequests = () => performance.setResourceTimingBufferSize(10_000);
const pointsOf = (uuid) => game.modules.get("unslotted").api.read(fromUuidSync(uuid)).points;

async function castSleep(uuid) {
  const actor = fromUuidSync(uuid);
  const spell = actor.items.getName("Sleep");
  await (standIn.driver.cast ?? game.modules.get("unslotted").api.cast)(actor, spell);
}

/** A world in which a player's level 5 wizard has cast once, from 27 points for 2, and everyone has left. */
async function playedWorld(system) {
  const table = await openTable({ system, settings: DMG_POINTS, modules: [{ id: "timing", script: countRequests }] });
  const gm = await table.join("gm");
  const uuid = await gm.addCaster({ level: 5, int: 16 }, { owner: "player" });
  await gm.run(
    (uuid) => standIn.driver.addSpell(fromUuidSync(uuid), { name: "Sleep", level: 1, prepared: true }),
    uuid,
  );
  await gm.run(castSleep, uuid);
  await gm.disconnect();
  return { table, uuid };
}

describe.each(["dnd5e", "ars", "ose", "plain"])("on %s", (system) => {
  it("a played world starts, draws its cards and answers a macro with the start-up script alone", async () => {
    const { table, uuid } = await playedWorld(system);
    for (const client of [await table.join("gm"), await table.join("player")]) {
      await client.run(async () => void (game.user.isGM && (await game.time.advance(6))));
      expect(await client.page.locator(".unslotted-card").innerText()).toMatch(/25\D+27/);
      expect(await client.run(pointsOf, uuid)).toBe(25);
      expect(await scriptsOf(client)).toEqual(START_UP);
    }
  });

  it("a cast, a sheet, a rest and an undo share one more request", async () => {
    const { table, uuid } = await playedWorld(system);
    const player = await table.join("player");
    await player.run(castSleep, uuid);
    expect(await player.run(pointsOf, uuid)).toBe(23);
    await player.openSheet(uuid);
    await player.run(async (uuid) => {
      const [{ api }, actor] = [game.modules.get("unslotted"), fromUuidSync(uuid)];
      await api.open(actor);
      await api.undo(actor);
      await api.rest(actor, "long");
    }, uuid);
    expect(await player.run(pointsOf, uuid)).toBe(27);
    expect(await scriptsOf(player)).toEqual([...START_UP, "play"]);
  });

  it("there is no spell, and one clear message, when the rest of the code cannot be fetched", async () => {
    const { table, uuid } = await playedWorld(system);
    const player = await table.join("player");
    await player.page.route("**/chunks/play-*.js", (route) => route.abort());
    table.resetCounts();
    for (let click = 0; click < 2; click++)
      await expect(player.run(castSleep, uuid)).rejects.toThrow("reload the page");
    await table.settle();
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    expect(await player.notifications()).toEqual([
      { type: "error", message: expect.stringContaining("reload the page") },
    ]);
  });
});

it("the same message follows an ARS cast that was caught as it marked its slot", async () => {
  const { table, uuid } = await playedWorld("ars");
  const player = await table.join("player");
  await player.page.route("**/chunks/play-*.js", (route) => route.abort());
  const marking = { "system.spellInfo.memorization.arcane.1.0.cast": true };
  await player.run(async (uuid, changes) => void (await fromUuidSync(uuid).update(changes)), uuid, marking);
  expect(await player.notifications()).toEqual([
    { type: "error", message: expect.stringContaining("reload the page") },
  ]);
  // Nothing awaits this cast, so the console has the error too.
  for (const { message } of await table.takeProblems()) expect(message).toContain("reload the page");
});

it("an actor that keeps its slots needs no more code to use them", async () => {
  const { table, uuid } = await playedWorld("dnd5e");
  const gm = await table.join("gm");
  await gm.run(() => game.settings.set("unslotted", "ruleset", "slots"));
  const slots = () => table.source(uuid).system.spells.spell1.value;
  const before = slots();
  await gm.run(castSleep, uuid);
  expect([slots(), await scriptsOf(gm)]).toEqual([before - 1, START_UP]);
});

it("a caster's weapon needs no more code either", async () => {
  const { table, uuid } = await playedWorld("dnd5e");
  const player = await table.join("player");
  table.resetCounts();
  await player.run(async (uuid) => {
    const activities = { daggerAttack0000: { _id: "daggerAttack0000", type: "attack" } };
    const data = { name: "Dagger", type: "weapon", system: { activities } };
    const [dagger] = await fromUuidSync(uuid).createEmbeddedDocuments("Item", [data]);
    await dagger.use({ subsequentActions: false }, { configure: false });
  }, uuid);
  expect([table.counts.messages, await scriptsOf(player)]).toEqual([1, START_UP]);
});

it("steps asked for while the code is on its way happen in that order", async () => {
  const { table, uuid } = await playedWorld("plain");
  const player = await table.join("player");
  await player.run(async (uuid) => {
    const [{ api }, actor] = [game.modules.get("unslotted"), fromUuidSync(uuid)];
    await Promise.all([api.act(actor, "set", { amount: 10 }), api.spend(actor, 3), api.restore(actor, 1)]);
  }, uuid);
  expect(await player.run(pointsOf, uuid)).toBe(8);
});

it.each([
  ["gm", "light", []],
  ["player", "none", ["delete"]],
])("fatigue put on a token as the %s's first act ends as %s", async (user, fatigue, deletions) => {
  const { table, uuid } = await playedWorld("plain");
  const client = await table.join(user);
  table.resetCounts();
  await client.run(async (uuid) => void (await fromUuidSync(uuid).toggleStatusEffect("unslotted-fatigue")), uuid);
  expect(await client.run((uuid) => game.modules.get("unslotted").api.read(fromUuidSync(uuid)).fatigue, uuid)).toBe(
    fatigue,
  );
  expect(table.log.map(({ action }) => action).filter((action) => action === "delete")).toEqual(deletions);
});

it("runs once when its entry is served from another address, as hosting services do", async () => {
  const moduleDir = copyOfBuild();
  const file = path.join(moduleDir, "module.json");
  writeFileSync(file, JSON.stringify({ ...readJson(file), esmodules: ["unslotted.js?version=1"] }));
  const table = await openTable({ system: "dnd5e", moduleDir, settings: DMG_POINTS });
  const gm = await table.join("gm");
  await gm.addCaster({ level: 5 });
  await gm.run(async () => void (await game.modules.get("unslotted").api.openParty()));
  expect(await gm.page.locator("tr[data-uuid]").count()).toBe(1);
});
