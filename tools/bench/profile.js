import { writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../project.js";

const SAMPLE_MICROSECONDS = 250;

/** Code whose time counts as its caller's: the browser's own, Handlebars, and Foundry's helpers and dice. */
const ON_CALLERS_ACCOUNT =
  /^$|\/vendor\/|\/common\/objects\.js|\/client\/(dice\/|apps\/handlebars\.js|(utils|localization|collection|stand-in)\.js)/;

const isOurs = ({ url, functionName }) => url.includes("/modules/unslotted/") || functionName === "ourTemplate";

/** Runs in the page. A template is filled in after an `await`, with no caller on the stack, so ours are given one. */
function nameOurTemplates() {
  for (const [path, template] of Object.entries(Handlebars.partials)) {
    if (!path.startsWith("modules/unslotted/") || template.name === "ourTemplate") continue;
    Handlebars.partials[path] = function ourTemplate(...args) {
      return template(...args);
    };
  }
}

/** Of the samples in which the page was at work, the share that was ours. */
function ourShare({ nodes, samples }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const ours = new Set();
  const visit = ({ id, callFrame, children = [] }, callerIsOurs) => {
    const counts = isOurs(callFrame) || (callerIsOurs && ON_CALLERS_ACCOUNT.test(callFrame.url));
    if (counts) ours.add(id);
    for (const child of children) visit(byId.get(child), counts);
  };
  visit(nodes[0], false);
  const working = samples.filter((id) => byId.get(id).callFrame.functionName !== "(idle)");
  return working.filter((id) => ours.has(id)).length / working.length;
}

/** Times work in a page by its main thread's processor time, which other programs disturb less than the clock. */
export async function stopwatchFor({ page }) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const now = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  async function time(work) {
    const start = await now();
    await work();
    return (await now()) - start;
  }
  /** Each task that the page ran is one event of a trace, which has its processor time in microseconds. */
  async function longestTaskIn(work) {
    const browser = page.context().browser();
    await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "devtools.timeline"] });
    await work();
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
    const isOnPage = ({ pid, tid }) => threads.some((thread) => thread.pid === pid && thread.tid === tid);
    const tasks = traceEvents.filter((event) => event.name === "RunTask" && isOnPage(event));
    if (!tasks.length) throw new Error("The trace has no task of the page's.");
    return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000;
  }
  return { session, time, longestTaskIn };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function medianOf(count, measure) {
  const values = [];
  while (values.length < count) values.push(await measure());
  return median(values);
}

/**
 * Milliseconds of the module's own script in one `action`: the median of several batches, after one to warm up.
 * `action` runs in the page, and is given a count and `args`.
 */
export async function ourScriptTime(client, { batches, count }, action, ...args) {
  const runBatch = () => client.run(action, count, ...args);
  await runBatch();
  await client.run(nameOurTemplates);
  const { session, time } = await stopwatchFor(client);
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
  return medianOf(batches, async () => {
    await session.send("Profiler.start");
    const total = await time(runBatch);
    const { profile } = await session.send("Profiler.stop");
    writeFileSync(path.join(ROOT, "dist", `${action.name}.cpuprofile`), JSON.stringify(profile));
    return (total * ourShare(profile)) / count;
  });
}
