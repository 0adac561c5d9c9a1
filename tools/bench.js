/** Measures the built module and prints a table. `--write` also puts it in docs/performance.md. */
import { readFileSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { format } from "prettier";
import { MEASURES } from "./bench/measures.js";
import { build } from "./build.js";
import { launchChromium } from "./chromium.js";
import { fail, ROOT } from "./project.js";

const PAGE = path.join(ROOT, "docs", "performance.md");
const RESULTS = /(?<=<!-- results -->)[^]*(?=<!-- end of results -->)/;

const given = process.argv.slice(2);
const writes = given.join() === "--write";
const names = writes || !given.length ? Object.keys(MEASURES) : given;
if (!names.every((name) => Object.hasOwn(MEASURES, name)))
  fail(`Usage: npm run bench [-- --write | -- MEASURE…]\nThe measures are ${Object.keys(MEASURES).join(", ")}.`);

await build();
const browser = await launchChromium();
const rows = [];
try {
  for (const name of names) {
    console.error(`Measuring: ${name}`);
    rows.push(...(await MEASURES[name](browser)));
  }
} finally {
  await browser.close();
}

const lines = [
  ["Measure", "Result", "Target", "Met"],
  ["-", "-", "-", "-"],
  ...rows.map(([what, result, target = "", met]) => [what, result, target, target && (met ? "yes" : "**no**")]),
];
const machine =
  `Measured on ${os.availableParallelism()} cores (${os.cpus()[0].model.trim()}) at a load average of ` +
  `${os.loadavg()[1].toFixed(1)},\nwith Chromium ${browser.version()} and Node ${process.versions.node}.`;
const report = await format(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n\n${machine}`, {
  parser: "markdown",
});
console.log(report);
if (writes)
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(RESULTS, () => `\n\n${report}\n`),
  );
