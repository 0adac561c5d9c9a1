import { penaltyOf, type Penalty } from "../model/fatigue";
import { fatigueOf, isRunning, roundsLeft } from "../model/shared-state";
import type { CasterLookup } from "./reader";

/** What shows on the token. Whatever is missing is taken off. */
export interface Statuses {
  fatigue?: { category: number; penalty: Penalty; /** It came of a cast that was not public. */ private: boolean };
  unconscious?: boolean;
  /** Rounds to go of a long casting. 0 is ready to release. */
  casting?: number;
  /** Rounds before the next cast. */
  wait?: number;
  /** Missing leaves Dead as it is: neither a change of ruleset nor removing our statuses revives anyone. */
  dead?: boolean;
}

export function statusesOf(lookup: Exclude<CasterLookup, { status: "invalid" }>): Statuses {
  if (lookup.status === "slots") return {};
  const { body, caster, options } = lookup.ctx;
  if (body.statusesOff) return { dead: body.dead };
  const category = fatigueOf(body);
  const cause = lookup.ledger.entries.findLast(
    ({ live, changes }) => live > 0 && changes?.some((change) => change.tire ?? change.burnout ?? change.fatigue),
  );
  const isPrivate = cause?.kind === "cast" && !!cause.visibility;
  // Everyone sees a token, so a private cast gets no countdown there.
  const rounds = (name: "casting" | "wait") =>
    body.timers[name]?.visibility ? undefined : roundsLeft(body, name, caster.round);
  const casting = body.heldSpell && rounds("casting");
  return {
    fatigue: category > 0 ? { category, penalty: penaltyOf(options, category), private: isPrivate } : undefined,
    unconscious: isRunning(body, "unconscious"),
    casting: casting !== undefined && body.heldSpell?.ready ? 0 : casting,
    wait: body.fighting && isRunning(body, "wait") ? rounds("wait") : undefined,
    dead: body.dead,
  };
}
