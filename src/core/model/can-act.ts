import { refuse, type Refused } from "./phrase";
import type { RuleContext } from "./ruleset";
import { fatigueOf, isDead, isRunning, roundsLeft, SEVERE, type TimerName } from "./shared-state";

/** Whether a caster can do anything just now. Each function gives the reason why not, or nothing. */

const whileRunning = ({ body, caster }: RuleContext, timer: TimerName & ("unconscious" | "wait")) =>
  isRunning(body, timer) ? refuse(timer, { count: roundsLeft(body, timer, caster.round) }) : undefined;

/** No hit points alone prove nothing, since many sheets never have theirs filled in. */
function isCollapsed({ body, caster: { hp } }: RuleContext): boolean {
  return !!hp && hp.max > 0 && hp.value <= 0 && (!!body.collapsed || fatigueOf(body) === SEVERE);
}

export function cannotAct(ctx: RuleContext): Refused | undefined {
  if (isDead(ctx.body)) return refuse("dead");
  return isCollapsed(ctx) ? refuse("collapsed") : whileRunning(ctx, "unconscious");
}

export const cannotCast = (ctx: RuleContext): Refused | undefined => cannotAct(ctx) ?? whileRunning(ctx, "wait");

/** A GM can rest anyone who is alive. So can a caster who has collapsed, since rest may be what heals them. */
export function cannotRest(ctx: RuleContext): Refused | undefined {
  if (isDead(ctx.body)) return refuse("dead");
  if (ctx.gm) return undefined;
  return whileRunning(ctx, "unconscious") ?? (ctx.body.fighting ? refuse("fighting") : undefined);
}
