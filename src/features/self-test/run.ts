import { localize } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { startUpProblems } from "../../foundry/start-up-check";
import { coreProbes } from "./core-probes";
import { expectSame } from "./expect";
import { cleanUp, withFixture } from "./fixture";
import { playProbes } from "./play-probes";
import { FULL_POOL, SKIPPED, type SelfTestFixture } from "./types";

export interface ProbeResult {
  name: string;
  status: "passed" | "failed" | typeof SKIPPED;
  /** Why it failed. */
  detail?: string;
}

/** Long enough to answer a dialog that the system opens. A step that hangs must not stop the clean-up. */
const TIME_LIMIT_MS = 30_000;

async function attempt(name: string, step: () => unknown): Promise<ProbeResult> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const limit = new Promise((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer in ${TIME_LIMIT_MS / 1000} seconds`)), TIME_LIMIT_MS);
  });
  try {
    return { name, status: (await Promise.race([step(), limit])) === SKIPPED ? SKIPPED : "passed" };
  } catch (error) {
    return failure(name, error);
  } finally {
    clearTimeout(timer);
  }
}

function failure(name: string, error: unknown): ProbeResult {
  return { name, status: "failed", detail: error instanceof Error ? error.message : String(error) };
}

async function runProbes(fixture: SelfTestFixture, report: (result: ProbeResult) => void): Promise<void> {
  expectSame("points", fixture.points(), FULL_POOL);
  report({ name: "caster", status: "passed" });
  for (const [name, probe] of Object.entries({ ...playProbes, ...coreProbes, ...fixture.system.probes })) {
    const fromFull = async () => {
      await runtime.casters.act(fixture.actor, "set", { amount: FULL_POOL });
      return probe(fixture);
    };
    report(await attempt(name, fromFull));
  }
}

/** Tries each assumption in turn, and leaves the world as it was. It never throws. */
export async function checkWorld(report: (result: ProbeResult) => void): Promise<void> {
  report(await attempt("startUp", () => expectSame("problems", startUpProblems().map(localize), [])));
  try {
    await cleanUp();
    await withFixture(await runtime.system.loadSelfTest(), (fixture) => runProbes(fixture, report));
  } catch (error) {
    report(failure("caster", error));
  }
  report(await attempt("cleared", async () => expectSame("documents left", await cleanUp(), 0)));
}
