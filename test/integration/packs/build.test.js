import { appendFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { buildPacks } from "../../../tools/build-packs.js";
import { MODULE_DIR, ROOT } from "../../../tools/project.js";
import { entriesOf, manifest } from "../../support/built-packs.js";

describe("the built packs", () => {
  it("hold a guide to each ruleset, with a page for each section and the chart on the first", async () => {
    const guides = (await entriesOf("guides")).sort((a, b) => a.sort - b.sort);
    expect(guides.map(({ name }) => name)).toEqual([
      "Playing a caster",
      "Every ruleset",
      "Mana Checks",
      "Mana",
      "Jo'Mase's Points",
      "DMG Points",
    ]);
    for (const { pages } of guides.slice(2)) {
      const [, image] = /<img src="modules\/unslotted\/([^"]+)" alt="[^"]+"/.exec(pages[0].text.content);
      expect(existsSync(path.join(MODULE_DIR, image))).toBe(true);
    }
    const bands = guides[2].pages.find(({ name }) => name === "Bands");
    expect(bands.text.content).toMatch(/<table>.*<strong>This table is a reconstruction/s);
  });

  it("hold the mishap table under the id that rules name, with a result for each face of its die", async () => {
    const [table] = await entriesOf("tables");
    expect(table).toMatchObject({ _id: "mishaps000000000", formula: "1d20", replacement: true });
    const faces = table.results.map(({ range }) => range).toSorted(([a], [b]) => a - b);
    expect(faces).toEqual(Array.from({ length: 20 }, (_, index) => [index + 1, index + 1]));
  });

  it("link only to pages that they hold", async () => {
    const guides = await entriesOf("guides");
    const addresses = guides.flatMap(({ _id, pages }) => {
      const entry = `Compendium.unslotted.guides.JournalEntry.${_id}`;
      return [entry, ...pages.map((page) => `${entry}.JournalEntryPage.${page._id}`)];
    });
    const text = JSON.stringify([guides, await entriesOf("dnd5e-items")]);
    const links = text.match(/(?<=@UUID\[)[^\]]+/g);
    expect(links.length).toBeGreaterThan(15);
    expect(links.filter((link) => !addresses.includes(link))).toEqual([]);
    expect(text).not.toMatch(/href=\\"(?!https:)/);
  });

  it("tie only the items to dnd5e, and not the module", () => {
    // Foundry hides a module from every system that `relationships.systems` leaves out. A pack's `system` hides the pack.
    expect(manifest.relationships?.systems).toBeUndefined();
    expect(manifest.packs.map(({ type, system }) => [type, system])).toEqual([
      ["JournalEntry", undefined],
      ["Macro", undefined],
      ["RollTable", undefined],
      ["Item", "dnd5e"],
    ]);
    expect(manifest.packFolders[0].packs).toEqual(manifest.packs.map(({ name }) => name));
  });
});

const remove = (file) => (at) => rmSync(at(file), { recursive: true });
const write = (text) => (at) => appendFileSync(at("docs/mana.md"), `\n${text}\n`);

it.each([
  ["a listed pack has no folder", remove("packs/macros"), "packs/macros has no entries"],
  ["a folder is not listed", (at) => mkdirSync(at("packs/spells")), "packs/spells is not listed"],
  ["a macro has no script", remove("packs/macros/rest.js"), "rest.js"],
  ["a script has no entry", remove("packs/macros/rest.json"), "rest.json"],
  ["a guide has no page in docs", remove("docs/dmg-points.md"), "dmg-points.md"],
  ["a chart is missing", remove("docs/charts/mana.svg"), "mana.md links to charts/mana.svg"],
  ["a link names no page", write("[x](nowhere.md)"), "mana.md links to nowhere.md"],
  ["a link names no heading", write("[x](spell-points.md#nowhere)"), "links to spell-points.md#nowhere"],
])("the build fails when %s", async (_case, spoil, message) => {
  const root = mkdtempSync(path.join(tmpdir(), "unslotted-sources-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const at = (file) => path.join(root, file);
  for (const each of ["module.json", "docs", "packs"]) cpSync(path.join(ROOT, each), at(each), { recursive: true });
  spoil(at);
  await expect(buildPacks(at("built"), root)).rejects.toThrow(message);
});
