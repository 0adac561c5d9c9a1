/** Retakes the pictures in docs/images on the stand-in table. */
import { mkdirSync } from "node:fs";
import path from "node:path";
import { setUpCasterOn } from "../test/support/set-up-caster.js";
import { BrowserTable } from "../test/table/harness/browser-table.js";
import { build } from "./build.js";
import { launchChromium } from "./chromium.js";
import { ROOT } from "./project.js";

const IMAGES = path.join(ROOT, "docs", "images");

const SPELLS = [
  { name: "Shield", level: 1, time: "1", school: "Evocation" },
  { name: "Fireball", level: 3, time: "3", school: "Evocation", notes: { formula: "(@level)d6" } },
  { name: "Haste", level: 3, time: "3", school: "Alteration" },
  { name: "Cloudkill", level: 5, time: "5", school: "Evocation" },
];

await build();
const browser = await launchChromium();
const setUpCaster = setUpCasterOn((options) => BrowserTable.open(browser, options));
const { table, gm, player } = await setUpCaster({
  generation: 14,
  shell: false,
  ruleset: "mana",
  caster: { name: "Wizard", level: 5, int: 16 },
  spells: SPELLS,
});

async function dialogOf(spell) {
  await player.run((actor, spell) => {
    void game.modules.get("unslotted").api.cast(actor, spell, {}, { dialog: true });
  }, spell);
  await player.page.evaluate(() => document.activeElement.blur());
  const picture = await player.dialog.screenshot();
  await player.click(player.dialog.locator("[data-action=close]"));
  return picture;
}

async function cardOf(spell, ...faces) {
  await player.cast(spell, {}, ...faces);
  return player.card.screenshot();
}

/** Saves the pictures side by side, on a clear background. */
async function save(name, pictures) {
  const page = await browser.newPage();
  const images = pictures.map((png) => `<img src="data:image/png;base64,${png.toString("base64")}">`);
  await page.setContent(`
    <style>div { display: inline-flex; align-items: start; gap: 12px } img { clip-path: inset(1px round 7px) }</style>
    <div>${images.join("")}</div>`);
  await page.locator("div").screenshot({ path: path.join(IMAGES, `${name}.png`), omitBackground: true });
  await page.close();
}

await player.act("set", { amount: 31 });
const dialogs = [await dialogOf("Fireball")];
await gm.configure({ ruleset: "mana-check" });
dialogs.push(await dialogOf("Fireball"));
const cards = [await cardOf("Shield", 16, 4), await cardOf("Haste", 15, 3)];
await gm.configure({ ruleset: "spell-points", options: { levelUp: "max" } });
cards.push(await cardOf("Cloudkill", 41, 83));

mkdirSync(IMAGES, { recursive: true });
await save("dialog", dialogs);
await save("card", cards);
await table.close();
await browser.close();
