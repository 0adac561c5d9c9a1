import { closedPhrase, closuresOf, reopenChange } from "../model/closing";
import { phrase, refuse } from "../model/phrase";
import { pointsOf } from "../model/points";
import { fixedOutcome, type Action, type Ruleset } from "../model/ruleset";
import { setCounter } from "./counters";

/** The GM's one way to reopen anything, whether a custom rule closed it or the ruleset did. */
const reopen = (own: Action | undefined): Action => ({
  gmOnly: true,
  buttons: (ctx) => [
    ...closuresOf(ctx).map(({ id }) => ({
      label: phrase("action.reopen", { what: closedPhrase(id) }),
      input: { target: id },
    })),
    ...(own?.buttons?.(ctx) ?? []),
  ],
  plan(ctx, input) {
    const closure = closuresOf(ctx).find(({ id }) => id === input.target);
    if (!closure) return own?.plan(ctx, input) ?? refuse("cannotReopen");
    return fixedOutcome(reopenChange(closure.id), phrase("card.reopened", { what: closedPhrase(closure.id) }));
  },
});

/** A ruleset's actions, with those of custom rules. */
export const withCustomActions = (ruleset: Ruleset): Record<string, Action> => ({
  ...ruleset.actions,
  reopen: reopen(ruleset.actions.reopen),
  setCounter: { gmOnly: true, plan: (ctx, input) => setCounter(ctx, pointsOf(ruleset, ctx), input) },
});
