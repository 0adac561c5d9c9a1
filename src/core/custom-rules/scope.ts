import { clamp, memoize } from "es-toolkit";
import { casterData, casterLevelFor } from "../model/caster";
import type { Spell } from "../model/creature";
import { fillNames, simplified } from "../model/formula";
import { bearableHarm } from "../model/harm";
import { refuse, type Refused } from "../model/phrase";
import type { Points } from "../model/points";
import type { FormulaData, FormulaRange, RuleContext } from "../model/ruleset";
import { shortName } from "../model/spell";
import type { CustomRule } from "./schema";
import { isSameCounter, type Tally } from "./state";

/** What a rule is told of a cast. */
export interface CastFacts {
  spell: Spell;
  level: number;
  /** The price before any rule. */
  cost: number;
  points: Points;
}

export interface Counter {
  id: Omit<Tally, "by">;
  value: number;
  min: number;
  max: number;
  /** The value before it is held within its bounds, which may have moved. */
  stored: number;
}

/** One rule at one cast, with the values of its `@` names as they stand before it. */
export interface RuleScope extends CastFacts {
  ctx: RuleContext;
  rule: CustomRule;
  data: FormulaData;
  counter?: Counter;
}

/** A rule cannot be worked out for this caster. It refuses the cast, so that it never makes a spell free. */
export class Unworkable extends Error {
  constructor(readonly refused: Refused) {
    super(`Custom rule: ${JSON.stringify(refused.refusal.values)}`);
  }
}

export function orRefusal<T>(work: () => T): T | Refused {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unworkable) return error.refused;
    throw error;
  }
}

export const badFormula = ({ rule }: RuleScope, formula: string): Unworkable =>
  new Unworkable(refuse("badRule", { rule: rule.name, formula }));

const readable = memoize(simplified);

/** Throws `Unworkable`. */
export function rangeIn(scope: RuleScope, formula: string, rolled?: FormulaData): FormulaRange {
  const text = formula.includes("@") ? fillNames(formula, { ...scope.data, ...rolled }) : formula;
  const range = /^-?\d+$/.test(text) ? { min: Number(text), max: Number(text) } : scope.ctx.formulaRange(text);
  if (!range) throw badFormula(scope, formula);
  return range.filled ? { ...range, filled: readable(range.filled) } : range;
}

/** The value of a formula that has no dice. Throws `Unworkable`. */
export function valueIn(scope: RuleScope, formula: string): number {
  const { min, max } = rangeIn(scope, formula);
  if (min !== max) throw badFormula(scope, formula);
  return min;
}

function counterIn(scope: RuleScope): Counter | undefined {
  const { rule, spell, ctx } = scope;
  if (!rule.counter) return undefined;
  const { start = "0", each, reset } = rule.counter;
  const id = {
    rule: rule.name,
    ...(each === "spell" && { spell: shortName(spell.name.trim()) }),
    ...(reset === "short" && { short: true }),
  };
  const min = rule.counter.min ? valueIn(scope, rule.counter.min) : -Infinity;
  const max = rule.counter.max ? valueIn(scope, rule.counter.max) : Infinity;
  const stored = valueIn(scope, start) + (ctx.body.counters?.find((tally) => isSameCounter(tally, id))?.by ?? 0);
  return { id, min, max, stored, value: clamp(stored, min, max) };
}

/** `count` is what the player chose, for a rule that has a count. Throws `Unworkable`. */
export function scopeOf(ctx: RuleContext, rule: CustomRule, cast: CastFacts, count = 1): RuleScope {
  const { caster, options } = ctx;
  const data = {
    ...casterData(ctx, cast.spell),
    ...cast.points,
    ...(caster.hp && { hitPoints: caster.hp.value, maxHitPoints: caster.hp.max }),
    casterLevel: casterLevelFor(caster, cast.spell),
    spellLevel: cast.level,
    cost: cast.cost,
    count,
    hitDice: bearableHarm(ctx).hitDice,
    tide: options.tide,
  };
  const scope = { ...cast, ctx, rule, data };
  const counter = counterIn(scope);
  return counter ? { ...scope, counter, data: { ...data, counter: counter.value } } : scope;
}
