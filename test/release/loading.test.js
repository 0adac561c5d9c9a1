import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { MODULE_DIR, readJson } from "../../tools/project.js";
import { openTable } from "../table/browser.js";

const DMG_POINTS = { "unslotted.ruleset": "dmg-points" };

function copyOfBuild() {
  const moduleDir = mkdtempSync(path.join(tmpdir(), "unslotted-loading-"));
  onTestFinished(() => rmSync(moduleDir, { recursive: true }));
  cpSync(MODULE_DIR, moduleDir, { recursive: true });
  return moduleDir;
}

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
