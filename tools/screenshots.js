import { mkdirSync } from "node:fs";
import path from "node:path";
import { BrowserTable } from "../test/table/harness/browser-table.js";
import { wizard } from "../test/table/systems/dnd5e/samples.js";
import { build } from "./build.js";
import { launchChromium } from "./chromium.js";
import { ROOT } from "./project.js";

/** Retakes the README's pictures on the stand-in table. */

const IMAGES = path.join(ROOT, "docs", "images");

const SCENES = [
  { ruleset: "mana", theme: "dark", casts: { "Mage Armor": [], "Misty Step": [] }, next: "Magic Missile" },
  { ruleset: "mana-check", theme: "light", casts: { "Mage Armor": [12, 4], Fireball: [15, 5] }, next: "Misty Step" },
];

async function shoot(browser, { ruleset, theme, casts, next }) {
  const settings = { "unslotted.ruleset": ruleset, "unslotted.rules": { options: { mana: { levelUp: "average" } } } };
  const table = await BrowserTable.open(browser, { system: "dnd5e", theme, settings });
  const player = await table.join("player", { shell: false, viewport: { width: 1530, height: 570 } });
  const uuid = await table.addActor(wizard, { owner: "player" });
  for (const [spell, faces] of Object.entries(casts)) {
    await player.dice(...faces);
    await player.run((uuid, spell) => game.modules.get("unslotted").api.cast(fromUuidSync(uuid), spell), uuid, spell);
  }
  const sheet = await player.openSheet(uuid);
  await sheet.locator("nav [data-tab=unslotted]").click();
  await player.run((uuid, spell) => void fromUuidSync(uuid).items.getName(spell).use(), uuid, next);
  await player.page.locator(".unslotted-cast fieldset").waitFor();
  await player.run(() => {
    for (const app of foundry.applications.instances.values()) {
      if (app.hasFrame)
        app.setPosition(app.document ? { left: 12, top: 20, width: 720, height: 530 } : { left: 785, top: 20 });
    }
  });
  await player.page.addStyleTag({ content: "#interface { background: var(--floor) }" });
  await player.page.screenshot({ path: path.join(IMAGES, `${ruleset}-${theme}.png`) });
  await table.close();
}

await build();
mkdirSync(IMAGES, { recursive: true });
const browser = await launchChromium();
for (const scene of SCENES) await shoot(browser, scene);
await browser.close();
