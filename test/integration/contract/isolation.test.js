import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../../tools/project.js";

const SOURCE = path.join(ROOT, "src");
const SYSTEM_NAME = /dnd5e|\b(ars|ose)(\b|(?=[A-Z]))|\b(Ars|Ose)[A-Z]|\b(ARS|OSE)\b/;
const SYSTEM_DATA = /["'`]system\.(?!changes)\w|\b(actor|item)\.system\./;

/** Comments may say which system made something necessary. */
const codeOf = (file) =>
  readFileSync(path.join(SOURCE, file), "utf8").replace(/\/\*[\s\S]*?\*\/|(?<=^|\s)\/\/.*/gm, "");

const files = readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith(".ts"));
const within = (file, ...folders) => file.startsWith(path.join(...folders, path.sep));
const matching = (pattern, candidates) => candidates.filter((file) => pattern.test(codeOf(file)));

it.each([
  ["name", SYSTEM_NAME],
  ["data", SYSTEM_DATA],
])("keeps every game system's %s inside src/systems and the importer", (_what, pattern) => {
  expect(matching(pattern, files).length).toBeGreaterThan(0);
  expect(
    matching(
      pattern,
      files.filter((file) => !within(file, "systems") && !within(file, "features", "importer")),
    ),
  ).toEqual([]);
});

it("keeps them out of what the old-school systems share, too", () => {
  const shared = files.filter((file) => /old-school.(generic.)?[\w-]+\.ts$/.test(file));
  expect(matching(SYSTEM_NAME, shared)).toEqual([]);
});
