import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { filesIn, readJson, ROOT } from "../../../tools/project.js";
import { openTable } from "../../table/browser.js";

const scratch = mkdtempSync(path.join(tmpdir(), "unslotted-release-"));
const checkout = path.join(scratch, "checkout");
const unpacked = path.join(scratch, "unpacked");

const { version } = readJson(path.join(ROOT, "module.json"));
const workflow = (tag) => ({
  ...process.env,
  GITHUB_SERVER_URL: "https://github.example",
  GITHUB_REPOSITORY: "someone/a-fork",
  GITHUB_REF_TYPE: "tag",
  GITHUB_REF_NAME: tag,
});

const runTool = (tool, args, env) =>
  spawnSync(process.execPath, [path.join(checkout, "tools", tool), ...args], { env, encoding: "utf8" });

beforeAll(() => {
  const isSource = (file) => !["node_modules", "dist", ".git"].includes(path.relative(ROOT, file));
  cpSync(ROOT, checkout, { recursive: true, filter: isSource });
  symlinkSync(path.join(ROOT, "node_modules"), path.join(checkout, "node_modules"), "junction");
  execFileSync(process.execPath, ["tools/package.js"], { cwd: checkout, env: workflow(`v${version}`) });
  for (const [file, bytes] of Object.entries(unzipSync(readFileSync(path.join(checkout, "dist/module.zip"))))) {
    mkdirSync(path.dirname(path.join(unpacked, file)), { recursive: true });
    writeFileSync(path.join(unpacked, file), bytes);
  }
});

afterAll(() => rmSync(scratch, { recursive: true }));

describe("the zip built from a clean checkout", () => {
  const manifest = () => readJson(path.join(unpacked, "module.json"));

  it("has every path that its manifest names", () => {
    const { esmodules, styles, languages, packs = [], license } = manifest();
    const paths = [...esmodules, ...[...styles, ...languages, ...packs].map((entry) => entry.src ?? entry.path)];
    expect(
      [...paths, license, "README.md", "CHANGELOG.md"].filter((file) => !existsSync(path.join(unpacked, file))),
    ).toEqual([]);
  });

  it("holds no test code", () => {
    const files = filesIn(unpacked);
    const sources = files
      .filter((file) => file.endsWith(".map"))
      .flatMap((file) => readJson(path.join(unpacked, file)).sources);
    expect(sources).toContainEqual(expect.stringContaining("src/main.ts"));
    expect([...files, ...sources].filter((file) => /(^|\/)(test|tools)\/|\.test\./.test(file))).toEqual([]);
    const scripts = files.filter((file) => file.endsWith(".js"));
    expect(scripts.filter((file) => readFileSync(path.join(unpacked, file), "utf8").includes("standIn"))).toEqual([]);
  });

  it("takes its addresses from the repository and the tag, and claims no verified version", () => {
    expect(manifest()).toMatchObject({
      manifest: "https://github.example/someone/a-fork/releases/latest/download/module.json",
      download: `https://github.example/someone/a-fork/releases/download/v${version}/module.zip`,
    });
    expect(manifest().compatibility).not.toHaveProperty("verified");
    expect(readJson(path.join(checkout, "dist/module.json"))).toEqual(manifest());
  });

  it("is all that a table needs to play, in each language", async () => {
    const table = await openTable({
      system: "dnd5e",
      moduleDir: unpacked,
      settings: { "unslotted.ruleset": "dmg-points" },
    });
    for (const { lang, path: file } of manifest().languages) {
      const gm = await table.join("gm", { lang });
      await gm.run(
        async (uuid) => {
          const actor = fromUuidSync(uuid);
          await standIn.driver.cast(actor, await standIn.driver.addSpell(actor, { name: "Fireball", level: 3 }));
        },
        await gm.addCaster({ level: 5 }),
      );
      const card = await gm.page.locator(".unslotted-card").last().textContent();
      // 27 points at level 5, less 5 for a spell of level 3.
      expect(card).toMatch(/22\D+27|27\D+22/);
      expect(card).toContain(readJson(path.join(unpacked, file)).UNSLOTTED.card.undo);
      await gm.disconnect();
    }
  }, 180_000);

  it("has the script and the templates of each GM's window", async () => {
    const table = await openTable({ system: "dnd5e", moduleDir: unpacked });
    const gm = await table.join("gm");
    const count = await gm.run(async () => {
      // Remove Statuses is a question, and waits for its answer.
      const menus = [...game.settings.menus.values()].filter(({ key }) => !key.endsWith("uninstall"));
      for (const { type: Menu } of menus) await new Menu().render({ force: true });
      return menus.length;
    });
    expect(await gm.page.locator(".application").count()).toBe(count);
  });
});

it("refuses to package a tag that is not the manifest's version", () => {
  expect(runTool("package.js", [], workflow("v0.0.0"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`tag it v${version}`),
  });
});

describe("npm run link", () => {
  it("installs the build in a data folder, and again over itself", () => {
    const folder = path.join(scratch, "Foundry VTT");
    mkdirSync(path.join(folder, "Data"), { recursive: true });
    expect([runTool("link.js", [folder]).status, runTool("link.js", [path.join(folder, "Data")]).status]).toEqual([
      0, 0,
    ]);
    expect(filesIn(path.join(folder, "Data/modules/unslotted"))).toEqual(filesIn(unpacked));
  });

  it("leaves alone a folder that is not Foundry's, and a module folder that is not a build", () => {
    expect(runTool("link.js", [unpacked]).stderr).toContain("is not a Foundry data folder");
    const notes = path.join(scratch, "other/Data/modules/unslotted/notes.txt");
    mkdirSync(path.dirname(notes), { recursive: true });
    writeFileSync(notes, "mine");
    expect(runTool("link.js", [path.join(scratch, "other")]).status).toBe(1);
    expect(readFileSync(notes, "utf8")).toBe("mine");
  });
});
