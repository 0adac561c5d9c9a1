import type { Phrase } from "../core/model/phrase";
import { InvalidData, readOrError } from "../core/model/stored";
import { invalidDataPhrase } from "../core/service/reader";
import { runtime } from "./runtime";
import { houseRules } from "./settings";
import { failedParts, notifyProblem } from "./start-up";

/** What the adapter cannot find, and rules that cannot be read. */
function worldProblems(): Phrase[] {
  const rules = readOrError(houseRules);
  return [...runtime.system.startUpProblems(), ...(rules instanceof InvalidData ? [invalidDataPhrase(rules)] : [])];
}

/** All that the GM must know before anyone casts. */
export const startUpProblems = (): Phrase[] => [...failedParts(), ...worldProblems()];

export const runStartUpCheck = (): void => worldProblems().forEach(notifyProblem);
