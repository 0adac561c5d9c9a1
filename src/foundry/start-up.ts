import { phrase, type Phrase } from "../core/model/phrase";
import { escaped } from "./i18n";
import { MODULE } from "./runtime";

/** Starts the module part by part, so that one that fails leaves the others running and the GM knows which it was. */

const failures: Phrase[] = [];
let canNotify = false;

export const failedParts = (): readonly Phrase[] => failures;

export function notifyProblem(problem: Phrase): void {
  ui.notifications.error(escaped(problem), { permanent: true, console: false });
}

function fail(part: string, error: unknown): void {
  console.error(`${MODULE} | ${part} did not start`, error);
  const failure = phrase("partFailed", { part, reason: error instanceof Error ? error.message : String(error) });
  failures.push(failure);
  if (canNotify) notifyProblem(failure);
}

/** Runs each part in turn, without waiting for one that is asynchronous. The keys name them in a report. */
export function startParts(parts: Record<string, () => unknown>): void {
  for (const [name, start] of Object.entries(parts)) {
    try {
      Promise.resolve(start()).catch((error: unknown) => fail(name, error));
    } catch (error) {
      fail(name, error);
    }
  }
}

/** Shows the failures so far, and any later one as it happens. Notifications do not exist before `ready`. */
export function notifyFailures(): void {
  canNotify = true;
  failures.forEach(notifyProblem);
}
