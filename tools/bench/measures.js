/** Each measure gives rows of `[what, target, result, whether the target is met]`, and some have no target. docs/performance.md has the method. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../project.js";
import { interfaces } from "./interfaces.js";
import { lab } from "./lab.js";
import { inPage, kB, ms } from "./page.js";
import { median, medianOf, ourScriptTime, stopwatchFor } from "./profile.js";
import { freshWizard, partyOf, SPELL, wizardAfter, wizardWithSpells } from "./worlds.js";

// These run in the page.

async function castTimes(count, uuid, spell) {
  const actor = fromUuidSync(uuid);
  for (let cast = 0; cast < count; cast++) await standIn.driver.cast(actor, actor.items.getName(spell));
}

async function waitForCast(uuid, spell) {
  const actor = fromUuidSync(uuid);
  // The page finishes drawing what came before.
  await new Promise((resolve) => setTimeout(resolve, 300));
  const start = performance.now();
  await standIn.driver.cast(actor, actor.items.getName(spell));
  return performance.now() - start;
}

async function drawSheetTimes(count, uuid) {
  for (let draw = 0; draw < count; draw++) {
    await fromUuidSync(uuid).sheet.render({ force: true });
    await new Promise((resolve) => setTimeout(resolve));
  }
}

async function openPartyWindow(casters) {
  const party = await game.modules.get("unslotted").api.openParty();
  const rows = party.element.querySelectorAll("tr[data-uuid]");
  // Asking for a size makes the browser lay the window out.
  if (rows.length !== casters || !rows[0].offsetHeight)
    throw new Error(`The party window shows ${rows.length} casters`);
  await party.close();
}

async function trips(browser) {
  const world = await freshWizard();
  const castAndRest = async (client, table) => {
    await client.run(castTimes, 1, world.uuid, SPELL);
    const cast = table.log.length;
    table.resetCounts();
    await client.run((uuid) => void standIn.driver.rest(fromUuidSync(uuid), "long"), world.uuid);
    return { cast, rest: table.log.length };
  };
  const ours = await inPage(browser, world, {}, castAndRest);
  const slots = await inPage(browser, world, { module: false }, castAndRest);

  const tiring = await freshWizard({ ruleset: "mana" });
  const withStatus = await inPage(browser, tiring, {}, async (client, table) => {
    await client.run(castTimes, 1, tiring.uuid, SPELL);
    return table.log.length;
  });
  const added = ours.rest - slots.rest;
  return [
    ["Round trips for a plain cast", "2", `${ours.cast} (${slots.cast} with slots)`, ours.cast <= 2],
    ["Round trips for a cast that brings fatigue", "3", withStatus, withStatus <= 3],
    ["Writes added to a dnd5e rest", "0", added, added <= 0],
  ];
}

async function clock(browser) {
  const writes = await inPage(browser, await partyOf(500), { user: "gm" }, async (client, table) => {
    await client.run(() => game.time.advance(3600));
    return table.counts.writes + table.counts.messages;
  });
  return [["Writes when the clock moves, with 500 casters", "0", writes, writes === 0]];
}

async function casting(browser) {
  // 50 casts are one whole cycle of the ledger, from one checkpoint to the next.
  const timeIn = (world) =>
    inPage(browser, world, {}, (client) =>
      ourScriptTime(client, { batches: 5, count: 50 }, castTimes, world.uuid, SPELL),
    );
  const [young, old] = [await wizardAfter(200), await wizardAfter(10_000)];
  // The two take turns, so that a slow spell of the machine's cannot pass for growth.
  const times = { young: [], old: [] };
  for (let turn = 0; turn < 5; turn++) {
    times.young.push(await timeIn(young));
    times.old.push(await timeIn(old));
  }
  const [early, late] = [median(times.young), median(times.old)];
  const ratio = late / early;
  return [
    ["Our script in a cast, after 200 casts", "under 2 ms", ms(early), early < 2],
    ["The same, after 10,000 casts", "at most 1.2×", `${ms(late)}, ${ratio.toFixed(2)}×`, ratio <= 1.2],
    ["Most stored on the actor in 10,000 casts", "under 32 kB", kB(old.mostBytes), old.mostBytes < 32_000],
  ];
}

async function sheet(browser) {
  const world = await wizardWithSpells(300);
  const time = await inPage(browser, world, {}, (client) =>
    ourScriptTime(client, { batches: 5, count: 5 }, drawSheetTimes, world.uuid),
  );
  return [["Our script in drawing a 300-spell sheet", "under 8 ms", ms(time), time < 8]];
}

async function startUp(browser) {
  const world = await freshWizard();
  const castTwice = async (client) => [
    await client.run(waitForCast, world.uuid, SPELL),
    await client.run(waitForCast, world.uuid, SPELL),
  ];
  const sessions = [];
  while (sessions.length < 7) {
    sessions.push(await inPage(browser, world, {}, castTwice));
  }
  const waits = [0, 1].map((cast) => median(sessions.map((session) => session[cast])));
  return [
    ["Wait for a session's first cast, with no sheet opened, and for its second", "", waits.map(ms).join(" and ")],
  ];
}

async function party(browser) {
  const timeWith = async (casters) =>
    inPage(browser, await partyOf(casters), { user: "gm" }, async (client) => {
      const { time } = await stopwatchFor(client);
      return medianOf(7, () => time(() => client.run(openPartyWindow, casters)));
    });
  const [few, many] = [await timeWith(50), await timeWith(500)];
  const result = `${ms(few)} and ${ms(many)}, ${(many / few).toFixed(1)}×`;
  return [["Opening the party window with 50 and with 500 casters", "at most 10×", result, many <= 10 * few]];
}

function replay() {
  const steps = [1, 2, 3].map((level) => ({ do: "cast", level })).concat({ do: "rest", kind: "long" });
  const rulesets = ["mana", "spell-points", "mana-check", "dmg-points"];
  const scenarios = Array.from({ length: 1000 }, (_, index) => ({
    ruleset: rulesets[index % 4],
    caster: { level: 9 },
    steps,
  }));
  const file = path.join(ROOT, "dist", "bench-scenarios.json");
  writeFileSync(file, JSON.stringify(scenarios));
  const start = performance.now();
  execFileSync(process.execPath, [path.join(ROOT, "tools", "replay.js"), file], { stdio: ["ignore", "ignore", 2] });
  const seconds = (performance.now() - start) / 1000;
  return [["Replaying 1,000 scenarios of 4 steps, in Node", "under 20 s", `${seconds.toFixed(1)} s`, seconds < 20]];
}

export const MEASURES = { trips, clock, casting, sheet, interfaces, startUp, party, lab, replay };
