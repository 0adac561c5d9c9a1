import { dailyId } from "../../model/closing";
import { harmOutcome, harmRefusal } from "../../model/harm";
import { phrase, refuse, type Refused } from "../../model/phrase";
import { fixedOutcome, type Action, type Outcome, type PlanOrRefusal } from "../../model/ruleset";
import { areSlotLevels } from "../../model/spell";
import { checkFor, groupPhrase, levelsBehind, rollCheck } from "./check";
import type { CheckOptions } from "./options";
import type { CheckChange, CheckContext, CheckGroup, CheckState } from "./state";

type CheckAction = Action<CheckOptions, CheckState, CheckChange>;
type Price = Pick<Outcome<CheckChange>, "change" | "actorCost">;

/** One way to reopen a closed group. */
interface ReopenMethod {
  /** The groups that it can be tried on now. */
  groups(ctx: CheckContext): CheckGroup[];
  label(ctx: CheckContext, group: CheckGroup): { code: string; count?: number };
  price(ctx: CheckContext, group: CheckGroup): Price | Refused;
  rerolls(ctx: CheckContext): boolean;
  gmOnly?: boolean;
}

function reopening(ctx: CheckContext, group: CheckGroup, price: Price, rerolls: boolean): PlanOrRefusal<CheckChange> {
  return {
    async resolve(dice) {
      const passed = !rerolls || (await rollCheck(checkFor(ctx, group), dice));
      return {
        actorCost: price.actorCost,
        verdict: rerolls ? (passed ? "passed" : "failed") : undefined,
        change: { ...price.change, reopen: passed ? group.id : undefined },
        lines: [phrase(passed ? "card.reopened" : "card.stillClosed", { what: groupPhrase(ctx, group) })],
      };
    },
  };
}

const reopenAction = (method: ReopenMethod): CheckAction => ({
  gmOnly: method.gmOnly,
  buttons: (ctx) =>
    method.groups(ctx).map((group) => {
      const { code, count = 0 } = method.label(ctx, group);
      const label = phrase(code, { what: groupPhrase(ctx, group), count });
      return { label, input: { target: group.id }, onCard: !method.gmOnly };
    }),
  plan(ctx, { target }) {
    const group = method.groups(ctx).find(({ id }) => id === target);
    if (!group) return refuse("cannotReopen");
    const price = method.price(ctx, group);
    return "refusal" in price ? price : reopening(ctx, group, price, method.rerolls(ctx));
  },
});

const afterShortRest = ({ state }: CheckContext, allowed: boolean): CheckGroup[] =>
  allowed && state.afterRest ? state.closed : [];

const hitDiceFor = (ctx: CheckContext, group: CheckGroup): number => Math.max(...levelsBehind(ctx, group));

const hitDice = reopenAction({
  groups: (ctx) => afterShortRest(ctx, ctx.options.hitDice),
  label: (ctx, group) => ({ code: "action.hitDice", count: hitDiceFor(ctx, group) }),
  rerolls: () => false,
  price(ctx, group) {
    const hitDice = hitDiceFor(ctx, group);
    return harmRefusal(ctx, { hitDice: hitDice + ctx.state.hitDice }) ?? harmOutcome(ctx, { hitDice });
  },
});

export function recoveriesLeft({ caster, options, state }: CheckContext): number {
  if (!caster.arcaneRecovery || options.arcaneRecovery === "off") return 0;
  return (caster.level >= options.secondRecoveryFrom ? 2 : 1) - state.recoveries;
}

const arcaneRecovery = reopenAction({
  groups: (ctx) => afterShortRest(ctx, recoveriesLeft(ctx) > 0),
  label: ({ options }) => ({ code: `action.arcaneRecovery.${options.arcaneRecovery}` }),
  rerolls: ({ options }) => options.arcaneRecovery === "reroll",
  price(ctx, group) {
    const { caster, options } = ctx;
    const most = Math.floor(caster.level / options.flatRecoveryDivisor);
    const tooHigh = options.arcaneRecovery === "flat" && Math.min(...levelsBehind(ctx, group)) > most;
    return tooHigh ? refuse("recoveryLevel", { most }) : { change: { recovery: true } };
  },
});

const reroll = reopenAction({
  groups: ({ caster, options, state }) =>
    options.sorceryReroll && caster.sorceryPoints !== undefined
      ? state.closed.filter(({ id }) => id === state.justClosed)
      : [],
  label: (_ctx, group) => ({ code: "action.reroll", count: group.level }),
  rerolls: () => true,
  price: ({ caster: { sorceryPoints: points = 0 } }, { level: price }) =>
    price > points
      ? { refusal: phrase("why.sorceryShort", { price, points }) }
      : { change: {}, actorCost: { sorceryPoints: price } },
});

const reopen = reopenAction({
  gmOnly: true,
  groups: ({ state }) => [...state.closed, ...state.usedToday.map((level) => ({ id: dailyId(level), level }))],
  label: () => ({ code: "action.reopen" }),
  rerolls: () => false,
  price: () => ({ change: {} }),
});

/** A feature that restores a slot grants one cast of that level with no check. */
const restoreSlots: CheckAction = {
  plan: (_ctx, { levels = [] }) =>
    areSlotLevels(levels)
      ? fixedOutcome({ grant: levels }, ...levels.map((level) => phrase("card.granted", { level })))
      : refuse("badAmount"),
};

export const actions = { hitDice, arcaneRecovery, reroll, reopen, restoreSlots };
