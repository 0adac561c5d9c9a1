import { clamp } from "es-toolkit";
import { casterData } from "../../model/caster";
import { durationPhrase, HOUR } from "../../model/casting-time";
import { modify } from "../../model/modifier";
import { MOST_POINTS } from "../../model/option";
import { compact, fact, phrase, refuse, type Fact, type Refused } from "../../model/phrase";
import type { PlanOrRefusal, RestEffect } from "../../model/ruleset";
import { paceOf, PACES, type RestKind, type Span } from "../../model/shared-state";
import type { PointContext, Pool, PoolChange, PoolState } from "./pool";
import { restore, SLACK, unitOf, wholePoints } from "./pool";

/** How points come back: by the hour, and by the GM's formula for a rest. */

export const NO_RATES = PACES.map(() => 0);

/** Whether the GM's hourly formulas replace the ruleset's own recovery by time. */
export const hasHourly = ({ options }: PointContext): boolean =>
  PACES.some((pace) => options.hourly[pace] !== undefined);

/** Points an hour at each pace. `own` gives the ruleset's, from the maximum of both pools. */
export function hourlyRates(ctx: PointContext, pool: Pool | Refused, own?: (max: number) => number[]): number[] {
  const max = pool.refusal ? 0 : pool.max + pool.schoolMax;
  const byFormula = (formula: string | number = 0) =>
    ctx.formulaRange(String(formula), { ...casterData(ctx), max }, true)?.min ?? 0;
  const rates = hasHourly(ctx) ? PACES.map((pace) => byFormula(ctx.options.hourly[pace])) : (own?.(max) ?? NO_RATES);
  return rates.map((rate) => (rate > 0 ? clamp(modify(rate, ctx.caster.modifiers, "recovery"), 0, MOST_POINTS) : 0));
}

export function elapsePool<State extends PoolState>(state: State, { seconds, activity, idle }: Span): State {
  const rate = idle ? 0 : (state.rates?.[PACES.indexOf(activity)] ?? 0);
  return rate > 0 ? restore(state, (rate * seconds) / HOUR) : state;
}

export const recoversHourly = ({ rates }: PoolState): boolean => rates?.some((rate) => rate > 0) === true;

const missingFrom = ({ spent, schoolSpent }: PoolState, pool: Pool) => spent + (pool.schoolMax > 0 ? schoolSpent : 0);

export function recoveryFacts({ state, body, caster }: PointContext, pool: Pool): Fact[] {
  if (!recoversHourly(state)) return [];
  const rate = state.rates?.[PACES.indexOf(paceOf(body))] ?? 0;
  const missing = missingFrom(state, pool);
  return compact([
    fact("recovery", rate > 0 ? phrase("fact.perHour", { rate: Number(rate.toFixed(2)) }) : phrase("fact.none")),
    missing > 0 && rate > 0 && fact("fullIn", durationPhrase((missing / rate) * HOUR, caster.round)),
  ]);
}

/** How many of these points there is room for. */
export const restorable = (state: PoolState, pool: Pool, points: number, school = false): number =>
  Math.min(points, Math.max(0, Math.ceil((school ? state.schoolSpent : missingFrom(state, pool)) - SLACK)));

function restFormula(ctx: PointContext, pool: Pool, kind: RestKind, hours: number) {
  const formula = kind === "long" ? ctx.options.longRest : ctx.options.shortRest;
  const data = { ...casterData(ctx), hours, max: pool.max + pool.schoolMax, value: pool.value + pool.schoolValue };
  return formula ? ctx.formulaRange(formula, data, true) : undefined;
}

const restPoints = ({ caster }: PointContext, total: number) =>
  total > 0 ? wholePoints(modify(total, caster.modifiers, "recovery")) : 0;

/** What the GM's formula for this rest restores. Nothing where the ruleset's own recovery stands. */
export function restByFormula(
  ctx: PointContext,
  pool: Pool,
  kind: RestKind,
  seconds?: number,
): RestEffect<PoolChange> | undefined {
  const { shortRestHours, longRestHours } = ctx.options;
  const hours = seconds === undefined ? (kind === "long" ? longRestHours : shortRestHours) : seconds / HOUR;
  const range = restFormula(ctx, pool, kind, hours);
  if (!range) return undefined;
  if (range.min !== range.max) {
    return { idle: true, change: restorable(ctx.state, pool, 1) > 0 ? { restDue: { kind, hours } } : {} };
  }
  const points = restPoints(ctx, range.min);
  const fills = points >= pool.max + pool.schoolMax;
  return { idle: true, change: fills ? { refill: true } : { restore: restorable(ctx.state, pool, points) } };
}

/** Rolls the dice of the rest that has just been taken. */
export function planRestDice(pool: Pool, ctx: PointContext): PlanOrRefusal<PoolChange> {
  const { restDue } = ctx.state;
  if (!restDue) return refuse("nothingToDo");
  const { filled, min = 0 } = restFormula(ctx, pool, restDue.kind, restDue.hours) ?? {};
  return {
    async resolve(dice) {
      const total = filled ? (await dice.roll(filled, phrase("roll.rest"))).total : min;
      const points = restorable(ctx.state, pool, restPoints(ctx, total));
      return {
        change: { restore: points, restRolled: true },
        lines: [phrase("card.gained", { points, pool: unitOf(pool, points) })],
      };
    },
  };
}
