/** Plays its share of a file's scenarios, and posts back a result and a list of complaints for each. */
import { isDeepStrictEqual } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { playScenario } from "./play.js";
import { parseScenario } from "./scenario.js";
import { closeTables } from "./tables.js";

function differences(steps, observations) {
  return steps.flatMap(({ expect }, index) =>
    Object.entries(expect).flatMap(([key, expected]) => {
      const actual = observations[index][key] ?? null;
      if (isDeepStrictEqual(actual, expected)) return [];
      return `step ${index}: ${key} is ${JSON.stringify(actual)}, expected ${JSON.stringify(expected)}`;
    }),
  );
}

const unhandled = [];
process.on("unhandledRejection", (error) => unhandled.push(error));

async function replay(data) {
  try {
    const scenario = parseScenario(data);
    const steps = await playScenario(scenario, workerData.folder);
    if (unhandled.length) throw unhandled.splice(0)[0];
    return { result: { steps }, complaints: differences(scenario.steps, steps) };
  } catch (error) {
    return { result: { error: error.message }, complaints: [error.message] };
  }
}

// Standard output is the result and nothing else.
console.log = console.info = console.error;

const outcomes = [];
for (const data of workerData.scenarios) outcomes.push(await replay(data));
await closeTables();
parentPort.postMessage(outcomes);
