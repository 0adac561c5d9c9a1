import { fatigueOf, isRestful, isRunning } from "../model/shared-state";
import { dueSaves, penaltyOf } from "../model/fatigue";
import type { Statuses } from "./ports";
import type { CasterSnapshot, CasterLookup } from "./reader";

/** What falls due on a caster with nobody asking. `upkeep.ts` sees to it. */

/** An entry that something else has voided, such as the system's own refund, and whose toll has not come back. */
export const owedEntry = ({ ledger }: CasterSnapshot) =>
  ledger.entries.find(({ live, toll, repaid }) => live <= 0 && toll && !repaid);

export const dueLevelDice = ({ ruleset, ctx }: CasterSnapshot) => ruleset.levelUp?.(ctx);

/** New terms can wait for the next entry, unless time is already at work under the old ones. */
export function termsAreDue({ terms, ruleset, ctx }: CasterSnapshot): boolean {
  if (!terms) return false;
  const restsOffFatigue = terms.fighting !== undefined && isRestful(ctx.body.activity) && ctx.body.fatigue > 0;
  return restsOffFatigue || !!ruleset.isTicking?.(ctx);
}

export function statusesOf({ ctx: { body, options } }: CasterSnapshot): Statuses {
  const fatigue = fatigueOf(body);
  return {
    fatigue,
    penalty: penaltyOf(options, fatigue),
    unconscious: isRunning(body, "unconscious"),
    dead: body.dead,
  };
}

/** False only if upkeep would write nothing. A status that is shown or wanted always gets a closer look. */
export function needsUpkeep(snapshot: CasterLookup, showsStatus: boolean): boolean {
  if (snapshot.status !== "caster") return snapshot.status === "slots" && showsStatus;
  const { fatigue, unconscious, dead } = statusesOf(snapshot);
  if (showsStatus || fatigue > 0 || unconscious || dead) return true;
  return !!(owedEntry(snapshot) ?? dueLevelDice(snapshot) ?? dueSaves(snapshot.ctx)) || termsAreDue(snapshot);
}
