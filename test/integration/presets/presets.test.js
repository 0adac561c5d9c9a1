import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { checkHouseRules } from "../../../src/core/model/house-rules";
import { givesAmount } from "../../../src/core/model/formula";
import { RULESETS } from "../../../src/core/rulesets";
import { PRESETS, rulesOf } from "../../../src/features/presets";
import { readJson, ROOT } from "../../../tools/project.js";

const EXAMPLES = path.join(import.meta.dirname, "examples.json");
const strings = readJson(path.join(ROOT, "lang/en.json")).UNSLOTTED.preset;

it("lists every file in presets/, and has a worked example of each", () => {
  const files = readdirSync(path.join(ROOT, "presets")).toSorted();
  expect(PRESETS.map(({ id }) => `${id}.json`).toSorted()).toEqual(files);
  expect([...new Set(readJson(EXAMPLES).map(({ rules }) => path.basename(rules)))].toSorted()).toEqual(files);
});

it.each(PRESETS)("$id is valid on its editions, and has the name and note that a GM is shown", (preset) => {
  for (const edition of preset.editions) {
    expect(() => checkHouseRules(rulesOf(preset, edition), RULESETS, givesAmount)).not.toThrow();
  }
  expect(strings[preset.id]).toMatchObject({ name: preset.file.name, note: preset.file.note });
});

it("replays each worked example", () => {
  const { status, stderr } = spawnSync(process.execPath, ["tools/replay.js", EXAMPLES], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
