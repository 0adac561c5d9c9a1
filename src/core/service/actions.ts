import { withCustomActions } from "../custom-rules/actions";
import { cannotAct } from "../model/can-act";
import { fatigueActions } from "../model/fatigue";
import { LARGEST_AMOUNT } from "../model/limits";
import { longCastingActions } from "../model/long-casting";
import { refuse, type Phrase, type Refused } from "../model/phrase";
import type { Action, ActionButton, ActionInput, PlanOrRefusal, RuleContext, Ruleset } from "../model/ruleset";
import { isDead } from "../model/shared-state";
import { timeActions } from "../model/time-actions";
import type { CasterSnapshot } from "./reader";

/** Anything but a cast or a rest that changes a caster is an action. */

type Takes<Needed extends keyof ActionInput, Optional extends keyof ActionInput = never> = Required<
  Pick<ActionInput, Needed>
> &
  Pick<ActionInput, Optional>;

/** The actions that code calls by name, and what each takes. A ruleset may have others, reached by its buttons. */
export interface ActionInputs {
  spend: Takes<"amount", "target">;
  restore: Takes<"amount", "target">;
  set: Takes<"amount", "target">;
  restoreSlots: Takes<"levels", "amount" | "sorceryPoints">;
  defend: Takes<"amount">;
  study: Takes<"targets">;
  learn: Takes<"target">;
  reopen: Takes<"target">;
  setRolls: Takes<"rolls">;
  rerollLevels: Takes<"levels">;
  setCounter: Takes<"amount", "targets">;
  setFatigue: Takes<"amount">;
  activity: Takes<"target">;
  pass: Takes<"amount" | "target">;
  round: Takes<never, "amount">;
  endTimer: Takes<"target">;
  attack: never;
  catchBreath: never;
  recover: never;
  saves: never;
  restDice: never;
  revive: never;
  restartClock: never;
  release: never;
  loseCasting: never;
}
export type ActionName = keyof ActionInputs;

/** These happen to a caster, who need not be awake for them. */
const PASSIVE: string[] = ["round", "saves", "restDice", "activity", "set", "restore"] satisfies ActionName[];
/** From a GM, these too are edits of the caster. */
const EDITS: string[] = ["spend", "study"] satisfies ActionName[];
/** Their amounts are seconds, which they check themselves. */
const TIMED: string[] = ["pass", "round"] satisfies ActionName[];

const actionsOf = (ruleset: Ruleset): Record<string, Action> => ({
  ...fatigueActions,
  ...timeActions,
  ...longCastingActions,
  ...withCustomActions(ruleset),
});

function whyUnable(ctx: RuleContext, name: string, { gmOnly }: Action): Refused | undefined {
  if (gmOnly) return ctx.gm ? undefined : refuse("gmOnly");
  if (ctx.gm && [...PASSIVE, ...EDITS].includes(name)) return undefined;
  return PASSIVE.includes(name) && !isDead(ctx.body) ? undefined : cannotAct(ctx);
}

export function planAction(
  { ruleset, ctx }: Pick<CasterSnapshot, "ruleset" | "ctx">,
  name: string,
  input: ActionInput = {},
): PlanOrRefusal {
  const actions = actionsOf(ruleset);
  const action = Object.hasOwn(actions, name) ? actions[name] : undefined;
  if (!action) return refuse("noSuchAction", { name });
  const { amount = 0 } = input;
  if (!Number.isFinite(amount)) return refuse("badAmount");
  if (Math.abs(amount) > LARGEST_AMOUNT && !TIMED.includes(name)) return refuse("tooLarge", { most: LARGEST_AMOUNT });
  return whyUnable(ctx, name, action) ?? action.plan(ctx, input);
}

export interface AvailableButton extends ActionButton {
  action: string;
  unavailable?: Phrase;
}

/** The buttons that this user has for this caster now. */
export function buttonsFor(snapshot: CasterSnapshot): AvailableButton[] {
  return Object.entries(actionsOf(snapshot.ruleset)).flatMap(([name, action]) => {
    const buttons = action.gmOnly && !snapshot.ctx.gm ? [] : (action.buttons?.(snapshot.ctx) ?? []);
    return buttons.map((button) => ({
      ...button,
      action: name,
      unavailable: planAction(snapshot, name, button.input).refusal,
    }));
  });
}
