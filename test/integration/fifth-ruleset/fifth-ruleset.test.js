import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { MODULE_DIR, readJson, ROOT } from "../../../tools/project.js";
import { openTable } from "../../table/node.js";
import { wizard } from "../../table/systems/dnd5e/samples.js";

const moduleDir = mkdtempSync(path.join(tmpdir(), "unslotted-fifth-"));
const beside = (file) => path.join(import.meta.dirname, file);

/** Builds the module with one more name in its list of rulesets, and nothing else changed. */
beforeAll(async () => {
  const listed = {
    name: "one-more-ruleset",
    enforce: "pre",
    transform: (code, id) =>
      id.endsWith("/core/rulesets/index.ts")
        ? `import { candles } from ${JSON.stringify(beside("candles.js"))};\n${code.replace("= [", "= [candles, ")}`
        : undefined,
  };
  cpSync(MODULE_DIR, moduleDir, { recursive: true });
  await build({ root: ROOT, logLevel: "silent", plugins: [listed], build: { outDir: moduleDir, emptyOutDir: false } });
  cpSync(beside("candles.json"), path.join(moduleDir, "lang/candles.json"));
  const manifest = readJson(path.join(moduleDir, "module.json"));
  manifest.languages.push({ lang: "en", name: "English", path: "lang/candles.json" });
  writeFileSync(path.join(moduleDir, "module.json"), JSON.stringify(manifest));
});

afterAll(() => rmSync(moduleDir, { recursive: true }));

it("a fifth ruleset gets the tab, the dialog, the card, its action and undo", async () => {
  const table = await openTable({ moduleDir, dom: true, settings: { "unslotted.ruleset": "candles" } });
  const gm = await table.join("gm");
  const actor = gm.actor(await gm.addCaster({ class: "wizard", level: 5 }));
  await gm.driver.addSpell(actor, { name: "Light", level: 1 });
  await gm.api.open(actor);
  const find = (selector) => gm.document.querySelector(selector);
  const click = async (selector) => {
    await table.settle();
    find(selector).click();
    await table.settle();
  };

  await click("[data-unslotted-action=cast]");
  expect(find(".unslotted-book .unslotted-tag").textContent).toBe("1 wax");
  await click("[data-name=bright]");
  await click("button[data-action=cast]");
  expect(find(".unslotted-card").textContent).toContain("Burnt 2.");
  expect(find(".unslotted-tab [data-unslotted-action=pool]").value).toBe("1");
  await click(".unslotted-tab [data-name=buy]");
  expect(gm.api.read(actor).points).toBe(3);
  await click(".unslotted-history [data-unslotted-action=undo]");
  expect(gm.api.read(actor).points).toBe(1);
});

it("and plays on dnd5e, with options of its own", async () => {
  const table = await openTable({ moduleDir, system: "dnd5e" });
  const gm = await table.join("gm");
  await gm.api.configure({ ruleset: "candles", options: { candles: 1 } });
  const actor = gm.actor(await table.addActor(wizard));
  const slots = gm.driver.read(actor).slots;
  expect(await gm.api.cast(actor, "Fireball")).toMatchObject({ cost: 1 });
  expect(await gm.api.cast(actor, "Fireball")).toMatchObject({ reason: "No candles left." });
  expect(gm.driver.read(actor).slots).toBe(slots);
});
