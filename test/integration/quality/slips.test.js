/** A misspelt name must not compile. Each line is compiled twice, once with a letter missing from what is in «». */
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../../tools/project.js";

const PRELUDE = `
import { refuse } from "../../src/core/model/phrase";
import { listening } from "../../src/features/self-test/expect";
import { flagPath, storedFlag } from "../../src/foundry/flags";
import { runtime } from "../../src/foundry/runtime";
declare const actor: Actor;
`;

const LINES = [
  'Hooks.on("«preCreateChatMessage»", () => undefined);',
  'Hooks.on("«unslotted.change»", () => undefined);',
  'Hooks.on("«dnd5e.restCompleted»", () => undefined);',
  'Hooks.callAll("«unslotted.change»");',
  'listening("«updateActor»", () => undefined, () => Promise.resolve());',
  'storedFlag(actor, "«profile»");',
  'flagPath("«profile»");',
  'game.settings.get("unslotted", "«ruleset»");',
  'runtime.casters.act(actor, "«spend»", { amount: 1 });',
  'runtime.casters.act(actor, "spend", { «amount»: 1 });',
  'refuse("«noPool»");',
];

it("compiles each name, and no misspelling of it", () => {
  const spelt = LINES.map((line) => line.replace(/«(.+)»/, "$1"));
  const misspelt = LINES.map((line) => line.replace(/«(.+).(.)»/, "$1$2"));
  const lines = [...PRELUDE.split("\n"), ...spelt, ...misspelt];
  const folder = path.join(ROOT, "dist", "slips");
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "slips.ts"), lines.join("\n"));
  writeFileSync(
    path.join(folder, "tsconfig.json"),
    JSON.stringify({ extends: "../../tsconfig.json", include: [".", "../../src"] }),
  );

  const tsc = path.join(ROOT, "node_modules/@typescript/native/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: folder, encoding: "utf8" });
  const refused = [...stdout.matchAll(/^slips\.ts\((\d+),/gm)].map(([, number]) => lines[number - 1]);
  expect([...new Set(refused)]).toEqual(misspelt);
}, 180_000);
