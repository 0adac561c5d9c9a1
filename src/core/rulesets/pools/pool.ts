import * as v from "valibot";
import type { BodyChange } from "../../model/shared-state";
import { modify } from "../../model/modifier";
import { note, present, refuse, type Note, type Refused } from "../../model/phrase";
import type { Scene } from "../../model/ruleset";
import { amount, count, sparse, type Shape } from "../../model/stored";
import type { PointOptions } from "./options";

/** Only what has been spent is stored. The maximum is derived, so the current value moves with it. */
export const poolFields = {
  spent: v.optional(amount, 0),
  schoolSpent: v.optional(amount, 0),
  /** Casts since the last long rest, by spell level. */
  casts: v.optional(v.record(v.string(), count), () => ({})),
};
export type PoolState = Shape<typeof poolFields>;

export const poolChangeFields = sparse({
  spend: amount,
  spendSchool: amount,
  /** Goes to the general pool first. */
  restore: amount,
  restoreSchool: amount,
  refill: v.literal(true),
  /** The spell level of a cast that counts towards dearer or once-a-day casts. */
  repeat: count,
});
export type PoolChange = Shape<typeof poolChangeFields>;

export type PointScene = Scene<PointOptions, PoolState>;

export function restore<State extends PoolState>(state: State, points: number): State {
  const general = Math.min(state.spent, points);
  return { ...state, spent: state.spent - general, schoolSpent: Math.max(0, state.schoolSpent - (points - general)) };
}

export const refill = <State extends PoolState>(state: State): State => ({ ...state, spent: 0, schoolSpent: 0 });

export function changePool<State extends PoolState>(state: State, change: PoolChange & BodyChange): State {
  const { spend = 0, spendSchool = 0, restoreSchool = 0, repeat } = change;
  const casts = change.rest === "long" ? {} : state.casts;
  const charged = {
    ...state,
    spent: state.spent + spend,
    schoolSpent: Math.max(0, state.schoolSpent + spendSchool - restoreSchool),
    casts: repeat === undefined ? casts : { ...casts, [repeat]: (casts[repeat] ?? 0) + 1 },
  };
  return change.refill ? refill(charged) : restore(charged, change.restore ?? 0);
}

export const isDrained = ({ spent, schoolSpent }: PoolState): boolean => spent + schoolSpent > 0;

export function describePool({ spend = 0, spendSchool = 0, ...change }: PoolChange): Note[] {
  const restored = Math.round((change.restore ?? 0) + (change.restoreSchool ?? 0));
  return present([
    spend + spendSchool > 0 && note("history.spent", { points: Math.round(spend + spendSchool) }),
    restored > 0 && note("history.restored", { points: restored }),
    change.refill && note("history.refilled"),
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
  name: Note | string;
  value: number;
  max: number;
  schoolValue: number;
  schoolMax: number;
}

/** Absorbs the error of summing fractions, so that sixty minutes show what one hour does. */
export const SLACK = 1e-6;

export const wholePoints = (points: number): number => Math.max(0, Math.floor(points + SLACK));

export const badFormula = (option: string, formula: string): Refused =>
  refuse("badFormula", { field: note(`option.${option}.label`), formula });

/** The maximum is the formula if there is one, else the table, else the ruleset's own. Effects apply last. */
export function poolOf(scene: PointScene, rulesetId: string, own: Capacity): Pool | Refused {
  const { caster, options, state } = scene;
  const { maxTable, maxFormula } = options;
  const tabled = maxTable[Math.min(caster.level, maxTable.length) - 1];
  let { base, bonus = 0 } = tabled === undefined ? own : { base: tabled };
  if (maxFormula) {
    const spread = scene.measure(maxFormula, { casterLevel: caster.level, base: base + bonus }, true);
    if (!spread || spread.min !== spread.max) return badFormula("maxFormula", maxFormula);
    [base, bonus] = [spread.min, 0];
  }
  const max = wholePoints(modify(base + bonus, caster.modifiers, "max"));
  const schoolMax = wholePoints(base * (own.schoolShare ?? 0));
  return {
    name: options.poolName || note(`ruleset.${rulesetId}.pool`, { count: 0 }),
    max,
    value: wholePoints(max - state.spent),
    schoolMax,
    schoolValue: wholePoints(schoolMax - state.schoolSpent),
  };
}

/** The pool's name after a number: "1 spell point", or in a spell list "2 pts". */
export const unitOf = ({ name }: Pool, count: number, form: "" | "Short" = ""): Note | string =>
  typeof name === "string" ? name : note(name.code + form, { count });

/** What is left after spending, for the card. */
export const balanceNote = (pool: Pool, spend = 0, spendSchool = 0): Note =>
  note(pool.schoolMax > 0 ? "card.balanceWithSchool" : "card.balance", {
    pool: pool.name,
    value: Math.min(pool.max, pool.value - spend),
    max: pool.max,
    school: pool.schoolValue - spendSchool,
  });
