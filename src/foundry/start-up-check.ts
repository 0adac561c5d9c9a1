import { damageNote } from "../core/service/reader";
import type { Note } from "../core/model/phrase";
import { DamagedData, orDamage } from "../core/model/stored";
import { runtime } from "./runtime";
import { houseRules } from "./settings";
import { escaped } from "./i18n";

/** What the GM must know before anyone casts: what the host cannot find, and rules that cannot be read. */
export function startUpProblems(): Note[] {
  const rules = orDamage(houseRules);
  return [...runtime.host.check(), ...(rules instanceof DamagedData ? [damageNote(rules)] : [])];
}

export function runStartUpCheck(): void {
  for (const problem of startUpProblems()) ui.notifications.error(escaped(problem), { permanent: true });
}
