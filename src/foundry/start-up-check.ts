import type { Phrase } from "../core/model/phrase";
import { InvalidData, readOrError } from "../core/model/stored";
import { invalidDataPhrase } from "../core/service/reader";
import { escaped } from "./i18n";
import { runtime } from "./runtime";
import { houseRules } from "./settings";

/** What the GM must know before anyone casts: what the host cannot find, and rules that cannot be read. */
export function startUpProblems(): Phrase[] {
  const rules = readOrError(houseRules);
  return [...runtime.system.startUpProblems(), ...(rules instanceof InvalidData ? [invalidDataPhrase(rules)] : [])];
}

export function runStartUpCheck(): void {
  for (const problem of startUpProblems()) ui.notifications.error(escaped(problem), { permanent: true });
}
