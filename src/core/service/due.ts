import { fatigueOf, isRestful, isRunning } from "../model/shared-state";
import { dueSaves, penaltyOf } from "../model/fatigue";
import type { Statuses } from "./ports";
import type { CasterReading, Reading } from "./reader";

/** What falls due on a caster with nobody asking. `upkeep.ts` sees to it. */

/** An entry that something else has voided, such as the system's own refund, and whose toll has not come back. */
export const owedEntry = ({ ledger }: CasterReading) =>
  ledger.entries.find(({ live, toll, repaid }) => live <= 0 && toll && !repaid);

export const dueLevelDice = ({ ruleset, scene }: CasterReading) => ruleset.levelUp?.(scene);

/** New terms can wait for the next entry, unless time is already at work under the old ones. */
export function termsAreDue({ terms, ruleset, scene }: CasterReading): boolean {
  if (!terms) return false;
  const restsOffFatigue = terms.fighting !== undefined && isRestful(scene.body.activity) && scene.body.fatigue > 0;
  return restsOffFatigue || !!ruleset.isTicking?.(scene);
}

export function statusesOf({ scene: { body, options } }: CasterReading): Statuses {
  const fatigue = fatigueOf(body);
  return {
    fatigue,
    penalty: penaltyOf(options, fatigue),
    unconscious: isRunning(body, "unconscious"),
    dead: body.dead,
  };
}

/** False only if upkeep would write nothing. A status that is shown or wanted always gets a closer look. */
export function needsUpkeep(reading: Reading, showsStatus: boolean): boolean {
  if (reading.status !== "caster") return reading.status === "slots" && showsStatus;
  const { fatigue, unconscious, dead } = statusesOf(reading);
  if (showsStatus || fatigue > 0 || unconscious || dead) return true;
  return !!(owedEntry(reading) ?? dueLevelDice(reading) ?? dueSaves(reading.scene)) || termsAreDue(reading);
}
