/** Our script in the other ways in: our window, the dialog, the card and the API, for a small and a large spell book. */
import { inPage, ms } from "./page.js";
import { ourScriptTime } from "./profile.js";
import { wizardWithSpells } from "./worlds.js";

const BOOKS = [10, 300];

// These run in the page, on the last spell of the book.

async function openDialogTimes(count, uuid) {
  const actor = fromUuidSync(uuid);
  for (let time = 0; time < count; time++) {
    const cast = game.modules.get("unslotted").api.cast(actor, actor.items.contents.at(-1), {}, { dialog: true });
    while (!document.querySelector("dialog .unslotted-cast > *")) await new Promise((resolve) => setTimeout(resolve));
    document.querySelector("dialog [data-action=close]").click();
    await cast;
  }
}

async function castAndUndoTimes(count, uuid) {
  const actor = fromUuidSync(uuid);
  for (let time = 0; time < count; time++) {
    const { key } = await game.modules.get("unslotted").api.cast(actor, actor.items.contents.at(-1));
    const undo = () => document.querySelector(`#chat [data-us=undo][data-key="${key}"]`);
    while (!undo()) await new Promise((resolve) => setTimeout(resolve));
    undo().click();
    while (undo()) await new Promise((resolve) => setTimeout(resolve));
  }
}

async function openWindowTimes(count, uuid) {
  for (let time = 0; time < count; time++) {
    await game.modules.get("unslotted").api.open(fromUuidSync(uuid));
    while (!document.querySelector(".unslotted-window .unslotted-pool"))
      await new Promise((resolve) => setTimeout(resolve));
    await foundry.applications.instances.get(document.querySelector(".unslotted-window").id).close();
  }
}

function quoteTimes(count, uuid) {
  const actor = fromUuidSync(uuid);
  const spell = actor.items.contents.at(-1);
  for (let time = 0; time < count; time++) game.modules.get("unslotted").api.quote(actor, spell);
}

const CASES = [
  ["opening our window", openWindowTimes, 5],
  ["opening the cast dialog", openDialogTimes, 10],
  ["`api.cast` and its card's Undo", castAndUndoTimes, 10],
  ["`api.quote`", quoteTimes, 300],
];

export async function interfaces(browser) {
  const rows = [];
  for (const [system, name] of Object.entries({ dnd5e: "dnd5e", ars: "ARS" })) {
    const worlds = [];
    for (const size of BOOKS) worlds.push(await wizardWithSpells(size, { system, options: { fatigue: false } }));
    for (const [what, action, count] of CASES) {
      const times = [];
      for (const world of worlds) {
        const measure = (client) => ourScriptTime(client, { batches: 5, count }, action, world.uuid);
        times.push(await inPage(browser, world, { system }, measure));
      }
      rows.push([
        `Our script in ${what}, on ${name}, with ${BOOKS.join(" and ")} spells`,
        "",
        times.map(ms).join(" and "),
      ]);
    }
  }
  return rows;
}
