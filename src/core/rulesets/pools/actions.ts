import { sum } from "es-toolkit";
import { highestLevel } from "../../model/caster";
import { dailyId, dailyLevelIn, levelPhrase } from "../../model/closing";
import { compact, phrase, refuse } from "../../model/phrase";
import { fixedOutcome, type Action, type ActionInput, type PlanOrRefusal } from "../../model/ruleset";
import { areSlotLevels, slotAsSpell } from "../../model/spell";
import { range } from "../../model/tables";
import type { PointOptions } from "./options";
import type { PointContext, Pool, PoolChange, PoolState } from "./pool";
import { balancePhrase, unitOf, wholePoints } from "./pool";
import { baseCost, billFor } from "./price";
import { planRestDice, restorable } from "./recovery";

export type PoolPlan = (pool: Pool, ctx: PointContext, input: ActionInput) => PlanOrRefusal<PoolChange>;
type AmountPlan = (pool: Pool, ctx: PointContext, points: number, school: boolean) => PlanOrRefusal<PoolChange>;

/** For the actions that take a whole number of points, and may be aimed at the school pool. */
const withAmount =
  (plan: AmountPlan): PoolPlan =>
  (pool, ctx, { amount = -1, target = "general" }) => {
    const school = target === "school" && pool.schoolMax > 0;
    if (!school && target !== "general") return refuse("noPool");
    return Number.isSafeInteger(amount) && amount >= 0 ? plan(pool, ctx, amount, school) : refuse("badAmount");
  };

const spend: AmountPlan = (pool, _ctx, cost, school) => {
  const available = school ? pool.schoolValue : pool.value;
  if (cost > available) return refuse("cannotSpend", { cost, available, pool: unitOf(pool, cost) });
  return {
    resolve: () => ({
      change: school ? { spendSchool: cost } : { spend: cost },
      lines: [phrase("card.spent", { cost, pool: unitOf(pool, cost) })],
      balance: [school ? balancePhrase(pool, 0, cost) : balancePhrase(pool, cost)],
    }),
  };
};

const restore: AmountPlan = (pool, { state }, offered, school) => {
  if (restorable(state, pool, 1, school) === 0) return refuse("poolFull", { pool: pool.name });
  const points = restorable(state, pool, offered, school);
  const repaid = school ? 0 : Math.min(points, pool.debt);
  return fixedOutcome(
    school ? { restoreSchool: points } : { restore: points },
    ...compact([
      phrase("card.gained", { points, pool: unitOf(pool, points) }),
      repaid > 0 && phrase("card.debtRepaid", { repaid, debt: pool.debt - repaid }),
    ]),
  );
};

/** Stored as the difference, so that it adds up with a cast made in the same instant. */
const set: AmountPlan = (pool, { state }, wanted, school) => {
  const [max, spent] = school ? [pool.schoolMax, state.schoolSpent] : [pool.max, state.spent];
  const more = max - Math.min(max, wanted) - spent;
  if (more === 0) return refuse("nothingToDo");
  if (more > 0) return fixedOutcome(school ? { spendSchool: more } : { spend: more });
  return fixedOutcome(school ? { restoreSchool: -more } : { restore: -more });
};

/**
 * The most points that Font of Magic may give for these sorcery points: what it would cost to buy them back at the
 * best rate. Any more, and trading back and forth would make points from nothing.
 */
function breakEven(pool: Pool, ctx: PointContext, sorceryPoints: number): number {
  const buyBack = (level: number) => {
    const bill = billFor(ctx, pool, slotAsSpell(level), level, {}, {});
    return "least" in bill ? (sorceryPoints * bill.least) / level : Infinity;
  };
  return Math.min(...range(1, Math.min(highestLevel(ctx), ctx.options.slotsFrom - 1)).map(buyBack));
}

/** What a feature that restores slots is worth: the plain cost of each, and no more than `amount`. */
const restoreSlots: PoolPlan = (pool, ctx, { levels = [], amount = Infinity, sorceryPoints }) => {
  if (!areSlotLevels(levels)) return refuse("badAmount");
  const worths: number[] = [];
  for (const level of levels) {
    const cost = baseCost(ctx, slotAsSpell(level), level);
    if ("refusal" in cost) return cost;
    worths.push((cost.min + cost.max) / 2);
  }
  const cap = sorceryPoints ? breakEven(pool, ctx, sorceryPoints) : Infinity;
  return restore(pool, ctx, wholePoints(Math.min(amount, cap, sum(worths))), false);
};

export const POOL_PLANS = {
  spend: withAmount(spend),
  restore: withAmount(restore),
  set: withAmount(set),
  restoreSlots,
  restDice: planRestDice,
} satisfies Record<string, PoolPlan>;

const usedToday = ({ options, state }: PointContext): number[] =>
  options.repeats === "once" ? Object.keys(state.casts).map(Number) : [];

/** Gives back a level that can be cast once a day. */
export const reopen: Action<PointOptions, PoolState, PoolChange> = {
  gmOnly: true,
  buttons: (ctx) =>
    usedToday(ctx).map((level) => ({
      label: phrase("action.reopen", { what: levelPhrase(level) }),
      input: { target: dailyId(level) },
    })),
  plan(ctx, { target = "" }) {
    const level = usedToday(ctx).find((each) => each === dailyLevelIn(target));
    if (level === undefined) return refuse("cannotReopen");
    return fixedOutcome({ unrepeat: level }, phrase("card.reopened", { what: levelPhrase(level) }));
  },
};
