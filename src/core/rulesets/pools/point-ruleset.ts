import type { Spell } from "../../model/creature";
import { modify } from "../../model/modifier";
import { compact, phrase, refuse, type Refused } from "../../model/phrase";
import { areSlotLevels, slotAsSpell } from "../../model/quote";
import type { Action, ActionInput, PlanOrRefusal, RestEffect, RuleContext, Summary } from "../../model/ruleset";
import { oncePerContext } from "../../model/ruleset";
import type { RestKind } from "../../model/shared-state";
import { sum } from "../../model/tables";
import type { PointOptions } from "./options";
import type { PoolChange, PoolState } from "./pool";
import { balanceNote, poolOf, unitOf, wholePoints, type Capacity, type PointContext, type Pool } from "./pool";
import { baseCost, baseFormula } from "./price";

function pays(ctx: PointContext, spell: Spell, level: number): boolean {
  if (spell.source === "scroll" || level >= ctx.options.slotsFrom) return false;
  return level > 0 || baseFormula(ctx, spell, 0) !== "0";
}

const spending = (pool: Pool, points: number, school: boolean): PlanOrRefusal<PoolChange> => ({
  resolve: () => ({
    change: school ? { spendSchool: points } : { spend: points },
    lines: [phrase("card.spent", { cost: points, pool: unitOf(pool, points) })],
    balance: [school ? balanceNote(pool, 0, points) : balanceNote(pool, points)],
  }),
});

const restoring = (pool: Pool, points: number, school: boolean): PlanOrRefusal<PoolChange> => ({
  resolve: () => ({
    change: school ? { restoreSchool: points } : { restore: points },
    lines: [phrase("card.restored", { points, pool: unitOf(pool, points) })],
  }),
});

type PoolPlan = (pool: Pool, ctx: PointContext, input: ActionInput) => PlanOrRefusal<PoolChange>;

/** For the actions that take a whole number of points, and may be aimed at the school pool. */
const withAmount =
  (plan: (pool: Pool, ctx: PointContext, points: number, school: boolean) => PlanOrRefusal<PoolChange>): PoolPlan =>
  (pool, ctx, { amount = -1, target = "general" }) => {
    const school = target === "school" && pool.schoolMax > 0;
    if (!school && target !== "general") return refuse("noPool");
    return Number.isSafeInteger(amount) && amount >= 0 ? plan(pool, ctx, amount, school) : refuse("badAmount");
  };

const PLANS: Record<string, PoolPlan> = {
  spend: withAmount((pool, _scene, cost, school) => {
    const available = school ? pool.schoolValue : pool.value;
    return cost > available
      ? refuse("cannotSpend", { cost, available, pool: unitOf(pool, cost) })
      : spending(pool, cost, school);
  }),

  restore: withAmount((pool, _scene, points, school) => restoring(pool, points, school)),

  /** Stored as the difference, so that it adds up with a cast made in the same instant. */
  set: withAmount((pool, { state }, wanted, school) => {
    const [max, spent] = school ? [pool.schoolMax, state.schoolSpent] : [pool.max, state.spent];
    const more = max - Math.min(max, wanted) - spent;
    if (more === 0) return refuse("nothingToDo");
    const name = (
      [
        ["spend", "restore"],
        ["spendSchool", "restoreSchool"],
      ] as const
    )[school ? 1 : 0][more > 0 ? 0 : 1];
    return { resolve: () => ({ change: { [name]: Math.abs(more) } }) };
  }),

  /** What a feature that restores slots is worth: the plain cost of each, and no more than `amount`. */
  restoreSlots(pool, ctx, { levels = [], amount = Infinity }) {
    if (!areSlotLevels(levels)) return refuse("badAmount");
    const worths: number[] = [];
    for (const level of levels) {
      const cost = baseCost(ctx, slotAsSpell(level), level);
      if ("refusal" in cost) return cost;
      worths.push((cost.min + cost.max) / 2);
    }
    return restoring(pool, wholePoints(Math.min(amount, sum(worths))), false);
  },
};

/** What the GM's formula for this rest restores. Nothing where the ruleset's own recovery stands. */
function restByFormula(ctx: PointContext, pool: Pool, kind: RestKind): RestEffect<PoolChange> | undefined {
  const { caster, options } = ctx;
  const formula = kind === "long" ? options.longRest : options.shortRest;
  const max = pool.max + pool.schoolMax;
  const spread = formula ? ctx.formulaRange(formula, { max, casterLevel: caster.level }, true) : undefined;
  if (!spread) return undefined;
  const points = spread.min > 0 ? wholePoints(modify(spread.min, caster.modifiers, "recovery")) : 0;
  return { idle: true, change: points >= max ? { refill: true } : { restore: points } };
}

function summarise({ options, state }: PointContext, pool: Pool | Refused): Summary {
  if (pool.refusal) return { problem: pool.refusal };
  const used = options.repeats === "same" ? [] : Object.keys(state.casts);
  return {
    pools: compact([
      { id: "general", name: pool.name, value: pool.value, max: pool.max },
      pool.schoolMax > 0 && {
        id: "school",
        name: phrase("pool.school", { pool: pool.name }),
        value: pool.schoolValue,
        max: pool.schoolMax,
      },
    ]),
    checkGroups: used.map((level) => ({
      label: phrase("gate.level", { level }),
      open: options.repeats === "dearer",
      detail: phrase("gate.castToday", { count: state.casts[level] ?? 0 }),
    })),
  };
}

/** The members that every ruleset with a pool shares, given how large that pool is. */
export function pointRules<Options extends PointOptions, State extends PoolState>(
  id: string,
  capacity: (ctx: RuleContext<Options, State>) => Capacity,
) {
  type OwnContext = RuleContext<Options, State>;
  const pool = oncePerContext((ctx: OwnContext) => poolOf(ctx, id, capacity(ctx)));
  const action = (plan: PoolPlan): Action<Options, State, PoolChange> => ({
    plan(ctx, input) {
      const current = pool(ctx);
      return current.refusal ? current : plan(current, ctx, input);
    },
  });
  return {
    id,
    pool,
    pays,
    actions: Object.fromEntries(Object.entries(PLANS).map(([name, plan]) => [name, action(plan)])),
    summary: (ctx: OwnContext) => summarise(ctx, pool(ctx)),
    rest(ctx: OwnContext, kind: RestKind) {
      const current = pool(ctx);
      return current.refusal ? undefined : restByFormula(ctx, current, kind);
    },
  };
}
