import { canSeeSpell } from "../ledger/visibility";
import type { Choices } from "../model/choices";
import type { Spell } from "../model/creature";
import { abandonRisks, withLongCasting } from "../model/long-casting";
import { quoteCast } from "../model/quote";
import type { ActionInput, Outcome, Quote, RuleContext } from "../model/ruleset";
import { mapTimers, SEVERE, type TimerName } from "../model/shared-state";
import type { Rest } from "../model/time-actions";
import type { ActionInputs, ActionName } from "./actions";
import type { CasterSnapshot } from "./reader";

type ActionStep =
  | { [Name in ActionName]: { action: Name; input?: ActionInputs[Name] } }[ActionName]
  /** For a name from a button or a macro, which only the ruleset can check. */
  | { actionByName: string; input?: ActionInput };

/** One thing to do. Several steps can share an entry, as when a feature spends a slot and restores points. */
export type Step =
  | { spell: Spell; choices?: Partial<Choices> }
  | { rest: Rest }
  | (ActionStep & {
      /** Skipped, not refused, when it cannot be done. */
      optional?: boolean;
      /** The module's own doing, which has a GM's rights even on the client of a player who stands in for one. */
      automatic?: boolean;
    });

/** What an entry made of this step is called. */
export function kindOf(step: Step): string {
  if ("spell" in step) return "cast";
  if ("rest" in step) return "rest";
  return "action" in step ? step.action : step.actionByName;
}

export const fullChoices = (spell: Spell, choices: Partial<Choices> = {}): Choices => ({
  ...choices,
  level: choices.level ?? spell.level,
});

/** These count from the cast itself. */
const STARTS_AT_ONCE: TimerName[] = ["casting", "building", "sorcery"];

/** In combat, a count of rounds starts with the round after the cast. */
function withGrace(outcome: Outcome, { body, caster }: RuleContext): Outcome {
  if (!body.fighting || !outcome.change.timers) return outcome;
  const timers = mapTimers(outcome.change.timers, (timer, name) =>
    STARTS_AT_ONCE.includes(name) ? timer : { ...timer, grace: caster.round },
  );
  return { ...outcome, change: { ...outcome.change, timers } };
}

/** Records that the cast took the caster's last hit point. */
function withCollapse(outcome: Outcome, { caster: { hp } }: RuleContext): Outcome {
  const { actorCost, change } = outcome;
  const collapses =
    hp && actorCost?.hp !== undefined && actorCost.hp >= hp.value && (actorCost.hp > 0 || change.tire === SEVERE);
  return collapses ? { ...outcome, change: { ...change, collapsed: true } } : outcome;
}

/** `quoteCast` as one user may see it, with what play adds to the outcome: combat's timers and long castings. */
export function quote(
  { ruleset, ctx, ledger, viewer }: Pick<CasterSnapshot, "ruleset" | "ctx"> & Partial<CasterSnapshot>,
  asked: Spell,
  choices?: Partial<Choices>,
): Quote {
  // What is closed or counted goes by a spell's name, so a nameless one shows nothing of a private cast.
  const spell = ledger && viewer && !canSeeSpell(ledger, asked.name, viewer) ? { ...asked, name: "" } : asked;
  const quoted = quoteCast(ruleset, ctx, spell, fullChoices(spell, choices));
  if (quoted.refusal) return quoted;
  return {
    ...quoted,
    risks: [...abandonRisks(ctx), ...(quoted.risks ?? [])],
    resolve: async (dice) => withLongCasting(withGrace(withCollapse(await quoted.resolve(dice), ctx), ctx), ctx, spell),
  };
}
