/** Plays a file of scenarios against the built module, and prints what each step did. See docs/replay.md. */
import { once } from "node:events";
import { availableParallelism } from "node:os";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { build } from "./build.js";
import { fail } from "./project.js";
import { readJsonFile } from "./replay/scenario.js";

const BAD_INPUT = 2;

/** Fewer than this are not worth the time that another thread takes to start. */
const SCENARIOS_PER_THREAD = 100;

function readScenarios(file) {
  try {
    const data = readJsonFile(file);
    if (typeof data !== "object" || data === null) throw new Error(`${file} must hold a list of scenarios.`);
    return Array.isArray(data) ? data : [data];
  } catch (error) {
    fail(error.message, BAD_INPUT);
  }
}

/** Deals the scenarios out among threads, and gives their outcomes in the file's order. */
async function playAll(scenarios, folder) {
  const threads = Math.min(availableParallelism(), Math.ceil(scenarios.length / SCENARIOS_PER_THREAD));
  const playShare = async (_, thread) => {
    const workerData = { folder, scenarios: scenarios.filter((_, index) => index % threads === thread) };
    const [outcomes] = await once(new Worker(new URL("replay/worker.js", import.meta.url), { workerData }), "message");
    return outcomes;
  };
  const shares = await Promise.all(Array.from({ length: threads }, playShare));
  return scenarios.map((_, index) => shares[index % threads][Math.floor(index / threads)]);
}

const given = process.argv.slice(2);
if (given.length !== 1) fail("Usage: npm run --silent replay -- FILE.json", BAD_INPUT);
// npm runs a script from the project's root, and INIT_CWD is where the user typed the path.
const file = path.resolve(process.env.INIT_CWD ?? ".", given[0]);
const scenarios = readScenarios(file);

await build();
const lines = (await playAll(scenarios, path.dirname(file))).map(({ result, complaints }, index) => {
  const name = scenarios[index]?.name ?? `scenario ${index}`;
  for (const complaint of complaints) console.error(`${name}: ${complaint}`);
  if (complaints.length) process.exitCode = 1;
  return JSON.stringify({ name, ...result });
});
console.log(`[\n${lines.join(",\n")}\n]`);
