import { localize } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { startUpProblems } from "../../foundry/start-up-check";
import { coreProbes } from "./core-probes";
import { expectSame } from "./expect";
import { clearAway, withBench } from "./fixture";
import { playProbes } from "./play-probes";
import { FULL_POOL, SKIPPED, type SelfTestFixture } from "./types";

export interface Finding {
  name: string;
  status: "passed" | "failed" | typeof SKIPPED;
  /** Why it failed. */
  detail?: string;
}

/** Long enough to answer a dialog that the system opens. A step that hangs must not stop the clearing up. */
const TIME_LIMIT_MS = 30_000;

async function attempt(name: string, step: () => unknown): Promise<Finding> {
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

function failure(name: string, error: unknown): Finding {
  return { name, status: "failed", detail: error instanceof Error ? error.message : String(error) };
}

async function runProbes(bench: SelfTestFixture, note: (finding: Finding) => void): Promise<void> {
  expectSame("points", bench.points(), FULL_POOL);
  note({ name: "caster", status: "passed" });
  for (const [name, probe] of Object.entries({ ...playProbes, ...coreProbes, ...bench.trial.probes })) {
    const fromFull = async () => {
      await runtime.casters.act(bench.actor, "set", { amount: FULL_POOL });
      return probe(bench);
    };
    note(await attempt(name, fromFull));
  }
}

/** Tries each assumption in turn, and leaves the world as it was. It never throws. */
export async function checkWorld(note: (finding: Finding) => void): Promise<void> {
  note(await attempt("startUp", () => expectSame("problems", startUpProblems().map(localize), [])));
  try {
    await clearAway();
    const trial = await runtime.system.loadSelfTest();
    await withBench(trial, (bench) => runProbes(bench, note));
  } catch (error) {
    note(failure("caster", error));
  }
  note(await attempt("cleared", async () => expectSame("documents left", await clearAway(), 0)));
}
