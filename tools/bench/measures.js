/** Each measure gives rows of `[what, result]`, or `[what, result, target, whether it is met]`. */
import { inPage, kB, ms } from "./page.js";
import { median, medianOf, ourScriptTime, stopwatchFor } from "./profile.js";
import { trips } from "./traffic.js";
import { freshWizard, partyOf, SPELL, wizardAfter, wizardWithSpells } from "./worlds.js";

// These run in the page, and each does its job `count` times.

async function cast(count, uuid, spell) {
  const actor = fromUuidSync(uuid);
  for (let time = 0; time < count; time++) await standIn.driver.cast(actor, actor.items.getName(spell));
}

async function drawSheet(count, uuid) {
  for (let time = 0; time < count; time++) {
    await fromUuidSync(uuid).sheet.render({ force: true });
    await new Promise((resolve) => setTimeout(resolve));
  }
}

async function tick(count) {
  for (let time = 0; time < count; time++) {
    await game.time.advance(1);
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
}

/** Opens one of the GM's windows, waits for it to stand still, and closes it. */
async function visit(key) {
  const before = new Set(foundry.applications.instances.values());
  await new (game.settings.menus.get(`unslotted.${key}`).type)().render({ force: true });
  const app = [...foundry.applications.instances.values()].find((each) => !before.has(each));
  for (let size; size !== app.element.innerHTML.length;) {
    size = app.element.innerHTML.length;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  await app.close();
}

async function casting(browser) {
  // 50 casts are one whole cycle of the ledger, from one checkpoint to the next.
  const timeIn = (world) =>
    inPage(browser, world, {}, (client) => ourScriptTime(client, { batches: 3, count: 50 }, cast, world.uuid, SPELL));
  const [young, old] = [await wizardAfter(200), await wizardAfter(10_000)];
  // The two take turns, so that a busy moment of the machine's cannot pass for growth.
  const turns = [];
  while (turns.length < 3) turns.push([await timeIn(young), await timeIn(old)]);
  const [early, late] = [0, 1].map((which) => median(turns.map((turn) => turn[which])));
  return [
    [
      "Our script in a cast, after 200 and 10,000 casts",
      `${ms(early)} and ${ms(late)}`,
      "at most 1.2×",
      late <= 1.2 * early,
    ],
    ["Most stored on the actor in 10,000 casts", kB(old.mostBytes)],
  ];
}

async function sheet(browser) {
  const rows = [];
  for (const spells of [100, 1000]) {
    const world = await wizardWithSpells(spells);
    const [drawing, ticking] = await inPage(browser, world, { user: "gm" }, async (client) => [
      await ourScriptTime(client, { batches: 3, count: 3 }, drawSheet, world.uuid),
      await ourScriptTime(client, { batches: 3, count: 10 }, tick),
    ]);
    rows.push(
      [`Our script in drawing a sheet of ${spells} spells`, ms(drawing), "under 100 ms", drawing < 100],
      ["Our script in a tick of the clock, with that sheet open", ms(ticking)],
    );
  }
  return rows;
}

async function windows(browser) {
  const longestTask = (world, key) =>
    inPage(browser, world, { user: "gm" }, async (client) => {
      const { longestTaskIn } = await stopwatchFor(client);
      return medianOf(3, () => longestTaskIn(() => client.run(visit, key)));
    });
  const wizard = await freshWizard({ ruleset: "spell-points" });
  const cases = {
    "the party window, with 50 casters": [await partyOf(50), "party"],
    "the house rules": [wizard, "houseRules"],
    "the balance lab": [wizard, "lab"],
  };
  const rows = [];
  for (const [what, [world, key]] of Object.entries(cases)) {
    const time = await longestTask(world, key);
    rows.push([`Longest task in opening ${what}`, ms(time), "under 100 ms", time < 100]);
  }
  return rows;
}

export const MEASURES = { trips, casting, sheet, windows };
