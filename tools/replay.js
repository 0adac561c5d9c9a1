/** Plays a file of scenarios against the built module, and prints what each step did. See docs/replay.md. */
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { build } from "./build.js";
import { fail } from "./project.js";
import { playScenario } from "./replay/play.js";
import { parseScenario, readJsonFile } from "./replay/scenario.js";

const BAD_INPUT = 2;

function readScenarios(file) {
  try {
    const data = readJsonFile(file);
    if (typeof data !== "object" || data === null) throw new Error(`${file} must hold a list of scenarios.`);
    return Array.isArray(data) ? data : [data];
  } catch (error) {
    fail(error.message, BAD_INPUT);
  }
}

function complain(message) {
  console.error(message);
  process.exitCode = 1;
}

function compare(name, steps, observations) {
  for (const [index, { expect }] of steps.entries())
    for (const [key, expected] of Object.entries(expect)) {
      const actual = observations[index][key] ?? null;
      if (isDeepStrictEqual(actual, expected)) continue;
      complain(`${name}: step ${index}: ${key} is ${JSON.stringify(actual)}, expected ${JSON.stringify(expected)}`);
    }
}

async function replay(data, name, folder) {
  try {
    const scenario = parseScenario(data);
    const steps = await playScenario(scenario, folder);
    compare(name, scenario.steps, steps);
    return { name, steps };
  } catch (error) {
    complain(`${name}: ${error.message}`);
    return { name, error: error.message };
  }
}

const given = process.argv.slice(2);
if (given.length !== 1) fail("Usage: npm run --silent replay -- FILE.json", BAD_INPUT);
// npm runs a script from the project's root, and INIT_CWD is where the user typed the path.
const file = path.resolve(process.env.INIT_CWD ?? ".", given[0]);
const scenarios = readScenarios(file);

// Standard output is the result and nothing else.
console.log = console.info = console.error;
process.on("unhandledRejection", (error) => complain(`Unhandled: ${error?.stack ?? error}`));
await build();

const results = [];
for (const [index, data] of scenarios.entries())
  results.push(await replay(data, data?.name ?? `scenario ${index}`, path.dirname(file)));
process.stdout.write(`[\n${results.map((result) => JSON.stringify(result)).join(",\n")}\n]\n`);
