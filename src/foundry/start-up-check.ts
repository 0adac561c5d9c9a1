import { damageNote } from "../play/reading";
import type { Note } from "../rules/note";
import { DamagedData } from "../rules/stored";
import { runtime } from "./runtime";
import { houseRules } from "./settings";
import { escaped } from "./words";

/** What the GM must know before anyone casts: what the host cannot find, and rules that cannot be read. */
export function startUpProblems(): Note[] {
  const problems = runtime.host.check();
  try {
    houseRules();
  } catch (error) {
    if (!(error instanceof DamagedData)) throw error;
    problems.push(damageNote(error));
  }
  return problems;
}

export function runStartUpCheck(): void {
  for (const problem of startUpProblems()) ui.notifications.error(escaped(problem), { permanent: true });
}
