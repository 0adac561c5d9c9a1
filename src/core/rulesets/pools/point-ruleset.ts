import { mapValues } from "es-toolkit";
import { dailyId } from "../../model/closing";
import type { Spell } from "../../model/creature";
import { compact, fact, phrase, type Refused } from "../../model/phrase";
import { oncePerContext, type Action, type RuleContext, type Summary } from "../../model/ruleset";
import type { RestKind } from "../../model/shared-state";
import { sameData } from "../../model/stored";
import { POOL_PLANS, reopen, type PoolPlan } from "./actions";
import type { PointOptions } from "./options";
import type { Capacity, PointContext, Pool, PoolChange, PoolState } from "./pool";
import { describePool, isDrained, poolOf, poolViews } from "./pool";
import { baseFormula } from "./price";
import { elapsePool, hourlyRates, NO_RATES, recoversHourly, recoveryFacts, restByFormula } from "./recovery";

function pays(ctx: PointContext, spell: Spell, level: number): boolean {
  if (spell.source === "scroll" || level >= ctx.options.slotsFrom) return false;
  return level > 0 || baseFormula(ctx, spell, 0) !== "0";
}

function summarise(ctx: PointContext, pool: Pool | Refused): Summary {
  if (pool.refusal) return { problem: pool.refusal };
  const { options, state } = ctx;
  const used = options.repeats === "same" ? [] : Object.keys(state.casts).map(Number);
  return {
    pools: poolViews(pool),
    checkGroups: used.map((level) => ({
      id: dailyId(level),
      label: phrase("gate.level", { level }),
      levels: [level],
      open: options.repeats === "dearer",
      detail: phrase("gate.castToday", { count: state.casts[level] ?? 0 }),
    })),
    facts: compact([pool.debt > 0 && fact("debt", pool.debt), ...recoveryFacts(ctx, pool)]),
    uses: { pace: recoversHourly(state) },
  };
}

/**
 * The members that every ruleset with a pool shares, given how large that pool is. `ownRates` gives its points an hour
 * at each pace, if it has any.
 */
export function pointRules<Options extends PointOptions, State extends PoolState>(
  id: string,
  capacity: (ctx: RuleContext<Options, State>) => Capacity,
  ownRates?: (options: Options, max: number) => number[],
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
    actions: { ...mapValues(POOL_PLANS, action), reopen },
    describe: describePool,
    elapse: elapsePool<State>,
    isTicking: ({ state }: OwnContext) => isDrained(state) && state.rates !== undefined,
    pools: (ctx: OwnContext) => poolViews(pool(ctx)),
    summary: (ctx: OwnContext) => summarise(ctx, pool(ctx)),
    recoveryParameters(ctx: OwnContext): PoolChange | undefined {
      const rates = hourlyRates(ctx, pool(ctx), ownRates && ((max) => ownRates(ctx.options, max)));
      return sameData(rates, ctx.state.rates ?? NO_RATES) ? undefined : { rates };
    },
    rest(ctx: OwnContext, kind: RestKind, seconds?: number) {
      const current = pool(ctx);
      return current.refusal ? undefined : restByFormula(ctx, current, kind, seconds);
    },
  };
}
