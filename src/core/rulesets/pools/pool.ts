import { clamp, omit } from "es-toolkit";
import * as v from "valibot";
import { casterData } from "../../model/caster";
import { modify } from "../../model/modifier";
import { MOST_POINTS } from "../../model/option";
import { compact, phrase, refuse, type Phrase, type Refused } from "../../model/phrase";
import type { PoolView, RuleContext } from "../../model/ruleset";
import { PACES, type SharedChange } from "../../model/shared-state";
import { nonNegative, optionalFields, wholeNumber, type Shape } from "../../model/stored";
import type { PointOptions } from "./options";

/** Points an hour, in the order of `PACES`. */
const rates = v.pipe(v.array(nonNegative), v.length(PACES.length));

/** A rest whose formula has dice. A system's own rest cannot wait for them, so they are rolled just after it. */
const restDue = v.strictObject({ kind: v.picklist(["short", "long"]), hours: nonNegative });

/** Only what has been spent is stored. The maximum is derived, so the current value moves with it. */
export const poolFields = {
  spent: v.optional(nonNegative, 0),
  schoolSpent: v.optional(nonNegative, 0),
  /** Casts since the last long rest, by spell level. */
  casts: v.optional(v.record(v.string(), wholeNumber), () => ({})),
  rates: v.optional(rates),
  restDue: v.optional(restDue),
};
export type PoolState = Shape<typeof poolFields>;

export const poolChangeFields = optionalFields({
  spend: nonNegative,
  spendSchool: nonNegative,
  /** Goes to the general pool first. */
  restore: nonNegative,
  restoreSchool: nonNegative,
  refill: v.literal(true),
  /** The spell level of a cast that counts towards dearer or once-a-day casts. */
  repeat: wholeNumber,
  /** A level whose casts today are forgotten. */
  unrepeat: wholeNumber,
  rates,
  restDue,
  restRolled: v.literal(true),
});
export type PoolChange = Shape<typeof poolChangeFields>;

export type PointContext = RuleContext<PointOptions, PoolState>;

export function restore<State extends PoolState>(state: State, points: number): State {
  const general = Math.min(state.spent, points);
  return { ...state, spent: state.spent - general, schoolSpent: Math.max(0, state.schoolSpent - (points - general)) };
}

export const refill = <State extends PoolState>(state: State): State => ({ ...state, spent: 0, schoolSpent: 0 });

export function changePool<State extends PoolState>(state: State, change: PoolChange & SharedChange): State {
  const { spend = 0, spendSchool = 0, restoreSchool = 0, repeat } = change;
  const casts: PoolState["casts"] = change.rest === "long" ? {} : omit(state.casts, [String(change.unrepeat)]);
  const charged = {
    ...state,
    spent: state.spent + spend,
    schoolSpent: Math.max(0, state.schoolSpent + spendSchool - restoreSchool),
    casts: repeat === undefined ? casts : { ...casts, [repeat]: (casts[repeat] ?? 0) + 1 },
    rates: change.rates ?? state.rates,
    restDue: change.restDue ?? (change.restRolled ? undefined : state.restDue),
  };
  return change.refill ? refill(charged) : restore(charged, change.restore ?? 0);
}

export const isDrained = ({ spent, schoolSpent }: PoolState): boolean => spent + schoolSpent > 0;

export function describePool({ spend = 0, spendSchool = 0, ...change }: PoolChange): Phrase[] {
  const restored = Math.round((change.restore ?? 0) + (change.restoreSchool ?? 0));
  return compact([
    spend + spendSchool > 0 && phrase("history.spent", { points: Math.round(spend + spendSchool) }),
    restored > 0 && phrase("history.restored", { points: restored }),
    change.refill && phrase("history.refilled"),
  ]);
}

/** A ruleset's own maximum. School points are a share of `base`. */
export interface Capacity {
  base: number;
  bonus?: number;
  schoolShare?: number;
}

export interface Pool {
  refusal?: undefined;
  name: Phrase | string;
  value: number;
  max: number;
  schoolValue: number;
  schoolMax: number;
  /** Spent beyond a maximum that has since been lowered. */
  debt: number;
}

/** Absorbs the error of summing fractions, so that sixty minutes show what one hour does. */
export const SLACK = 1e-6;

/** A pool's name is its plural. Not 0, which French counts as singular. */
const PLURAL = 2;

export const wholePoints = (points: number): number => clamp(Math.floor(points + SLACK), 0, MOST_POINTS);

export const badFormula = (option: string, formula: string): Refused =>
  refuse("badFormula", { field: phrase(`option.${option}.label`), formula });

/** The maximum is the formula if there is one, else the table, else the ruleset's own. Effects apply last. */
export function poolOf(ctx: PointContext, rulesetId: string, own: Capacity): Pool | Refused {
  const { caster, options, state } = ctx;
  const { maxTable, maxFormula } = options;
  const tabled = maxTable[Math.min(caster.level, maxTable.length) - 1];
  let { base, bonus = 0 } = tabled === undefined ? own : { base: tabled };
  if (maxFormula) {
    const range = ctx.formulaRange(maxFormula, { ...casterData(ctx), base: base + bonus }, true);
    if (!range || range.min !== range.max || range.max > MOST_POINTS) return badFormula("maxFormula", maxFormula);
    [base, bonus] = [range.min, 0];
  }
  const sorcery = options.sorceryFromPool ? (caster.mostSorceryPoints ?? 0) : 0;
  const max = wholePoints(modify(base + bonus + sorcery, caster.modifiers, "max"));
  const schoolMax = wholePoints(base * (own.schoolShare ?? 0));
  return {
    name: options.poolName || phrase(`ruleset.${rulesetId}.pool`, { count: PLURAL }),
    max,
    value: wholePoints(max - state.spent),
    schoolMax,
    schoolValue: wholePoints(schoolMax - state.schoolSpent),
    debt: Math.max(0, Math.ceil(state.spent - max - SLACK)),
  };
}

export function poolViews(pool: Pool | Refused): PoolView[] {
  if (pool.refusal) return [];
  const { name, value, max, schoolValue, schoolMax, debt } = pool;
  return compact([
    { id: "general", name, value, max, ...(debt > 0 && { debt }) },
    schoolMax > 0 && { id: "school", name: phrase("pool.school", { pool: name }), value: schoolValue, max: schoolMax },
  ]);
}

/** The pool's name after a number: "1 spell point", or in a spell list "2 pts". */
export const unitOf = ({ name }: Pick<Pool, "name">, count: number, form: "" | "Short" = ""): Phrase | string =>
  typeof name === "string" ? name : phrase(name.code + form, { count });

/** What is left after spending, for the card. */
export const balancePhrase = (pool: Pool, spend = 0, spendSchool = 0): Phrase =>
  phrase(pool.schoolMax > 0 ? "card.balanceWithSchool" : "card.balance", {
    pool: pool.name,
    value: Math.max(0, pool.value - spend),
    max: pool.max,
    school: pool.schoolValue - spendSchool,
  });
