import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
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

const START_UP = ["unslotted", "play"];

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

it.each(["dnd5e", "ars", "ose", "plain"])(
  "on %s, a player needs no script but the one that comes with the page",
  async (system) => {
    const { table, uuid } = await playedWorld(system);
    const player = await table.join("player");
    await player.openSheet(uuid);
    await player.run(castSleep, uuid);
    expect(await player.run(pointsOf, uuid)).toBe(23);
    expect((await scriptsOf(player)).filter((name) => name !== "rolldown")).toEqual(START_UP);
  },
);

it("a GM is told when a window's script cannot be fetched", async () => {
  const { table } = await playedWorld("plain");
  const gm = await table.join("gm");
  await gm.page.route("**/chunks/party-*.js", (route) => route.abort());
  await gm.run(() =>
    game.modules
      .get("unslotted")
      .api.openParty()
      .catch(() => undefined),
  );
  expect((await gm.notifications()).map(({ message }) => message)).toEqual([expect.stringContaining("could not load")]);
  table.takeProblems();
});

it.each([
  ["gm", "light"],
  ["player", "none"],
])("fatigue put on a token as the %s's first act ends as %s", async (user, fatigue) => {
  const { table, uuid } = await playedWorld("plain");
  const client = await table.join(user);
  await client.run(async (uuid) => void (await fromUuidSync(uuid).toggleStatusEffect("unslotted-fatigue")), uuid);
  expect(await client.run((uuid) => game.modules.get("unslotted").api.read(fromUuidSync(uuid)).fatigue, uuid)).toBe(
    fatigue,
  );
  expect(table.source(uuid).effects).toHaveLength(fatigue === "none" ? 0 : 1);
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
