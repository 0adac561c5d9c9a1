import type { Choices } from "../model/choices";
import type { Spell } from "../model/creature";
import { fatigueActions } from "../model/fatigue";
import { refuse, type Phrase } from "../model/phrase";
import { quoteCast } from "../model/quote";
import type { Action, ActionButton, ActionInput, PlanOrRefusal, Quote, Ruleset } from "../model/ruleset";
import { timeActions, type Rest } from "../model/time-actions";
import type { CasterSnapshot } from "./reader";

/** One thing to do. Several steps can share an entry, as when a feature spends a slot and restores points. */
export type Step =
  | { spell: Spell; choices?: Partial<Choices> }
  | { rest: Rest }
  | {
      action: string;
      input?: ActionInput;
      /** Skipped, not refused, when it cannot be done. */
      optional?: boolean;
      /** The module's own doing, which has a GM's rights even on the client of a player who stands in for one. */
      automatic?: boolean;
    };

export const actionsOf = (ruleset: Ruleset): Record<string, Action> => ({
  ...fatigueActions,
  ...timeActions,
  ...ruleset.actions,
});

export const fullChoices = (spell: Spell, choices: Partial<Choices> = {}): Choices => ({
  ...choices,
  level: choices.level ?? spell.level,
});

export const quote = ({ ruleset, ctx }: CasterSnapshot, spell: Spell, choices?: Partial<Choices>): Quote =>
  quoteCast(ruleset, ctx, spell, fullChoices(spell, choices));

export function planAction({ ruleset, ctx }: CasterSnapshot, name: string, input: ActionInput = {}): PlanOrRefusal {
  const actions = actionsOf(ruleset);
  const action = Object.hasOwn(actions, name) ? actions[name] : undefined;
  if (!action) return refuse("noSuchAction", { name });
  if (action.gmOnly && !ctx.gm) return refuse("gmOnly");
  if (input.amount !== undefined && !Number.isFinite(input.amount)) return refuse("badAmount");
  return action.plan(ctx, input);
}

export interface AvailableButton extends ActionButton {
  action: string;
  unavailable?: Phrase;
}

/** The buttons that this user has for this caster now. */
export function buttonsFor(snapshot: CasterSnapshot): AvailableButton[] {
  return Object.entries(actionsOf(snapshot.ruleset)).flatMap(([name, action]) => {
    const offers = action.gmOnly && !snapshot.ctx.gm ? [] : (action.buttons?.(snapshot.ctx) ?? []);
    return offers.map((offer) => ({
      ...offer,
      action: name,
      unavailable: planAction(snapshot, name, offer.input).refusal,
    }));
  });
}
