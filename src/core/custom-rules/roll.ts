import { memoize } from "es-toolkit";
import { abilityFor, modifierOf } from "../model/caster";
import { chanceOfAtLeast, oddsOf } from "../model/formula";
import { phrase, type Phrase } from "../model/phrase";
import { passes, type Dice, type Range, type RollResult, type RollTarget } from "../model/ruleset";
import type { Condition } from "./schema";
import { rangeIn, valueIn, type RuleScope } from "./scope";

/** A rule's roll, worked out for one cast. */
export interface PlannedRoll {
  /** With every name filled in. For the system's own save, only its die. */
  formula: string;
  totals: Range;
  target?: number;
  fumble: number;
  ability?: string;
  /** The system rolls it, with all of the actor's bonuses. */
  bySystem: boolean;
}

/** How a rule's roll came out. */
export interface Rolled {
  total: number;
  natural: number;
  fumbled: boolean;
  passed: boolean;
  /** How far the total fell short of the target. */
  shortBy: number;
}

/** Wider than any save can come to. */
const SAVE_TOTALS: Range = { min: -10, max: 50 };

export function planRoll(scope: RuleScope): PlannedRoll | undefined {
  const { roll } = scope.rule;
  const { caster } = scope.ctx;
  if (!roll) return undefined;
  const target = roll.target ? valueIn(scope, roll.target) : undefined;
  const fumble = roll.fumble ? valueIn(scope, roll.fumble) : 0;
  const ability = roll.save === "spellcasting" ? abilityFor(caster, scope.spell) : roll.save;
  if (ability && caster.edition === "5e") {
    return { formula: "1d20", totals: SAVE_TOTALS, target, fumble, ability, bySystem: true };
  }
  // AD&D has no saves by ability, so there it is a d20 and the ability's modifier.
  const modifier = modifierOf(caster, ability ?? "");
  const save = modifier === 0 ? "1d20" : `1d20 ${modifier < 0 ? "-" : "+"} ${Math.abs(modifier)}`;
  const { filled, ...totals } = rangeIn(scope, roll.formula ?? save);
  return { formula: filled ?? String(totals.min), totals, target, fumble, ability, bySystem: false };
}

export function judge({ target, fumble }: PlannedRoll, result: RollResult): Rolled {
  const { total, faces } = result;
  return {
    total,
    natural: faces[0] ?? total,
    fumbled: (faces[0] ?? Infinity) <= fumble,
    passed: passes(result, { target: target ?? -Infinity, fumble }),
    shortBy: (target ?? total) - total,
  };
}

export async function rollFor(planned: PlannedRoll, label: Phrase, dice: Dice): Promise<Rolled> {
  const { formula, target, fumble, ability } = planned;
  const check: RollTarget | undefined = target === undefined ? undefined : { target, fumble };
  if (!planned.bySystem || !check || !ability) return judge(planned, await dice.roll(formula, label, {}, check));
  const {
    success,
    total = success ? check.target : check.target - 1,
    faces = [],
  } = await dice.save(label, { ...check, ability });
  return judge(planned, { total, faces });
}

/** Kept, since a spell list asks for the same roll on every row. */
const oddsWithFumble = memoize((fumble: number) => memoize((formula: string) => oddsOf(formula, fumble)));

/** The chance of passing. Nothing where the dice cannot be counted. */
export function chanceOf({ ctx }: RuleScope, { formula, target, fumble, ability, bySystem }: PlannedRoll) {
  if (bySystem) return Math.max(0, Math.min(ctx.caster.saveChance(target ?? 0, ability), 1 - fumble / 20));
  const odds = oddsWithFumble(fumble)(formula);
  return odds && chanceOfAtLeast(odds, target ?? -Infinity);
}

/** `share` is what is left of the pool after paying. It is missing where there is no pool. */
export function holds(
  condition: Condition | undefined,
  rolled: Rolled | undefined,
  share: number | undefined,
): boolean {
  if (!condition) return true;
  if (typeof condition === "object" && "poolAtMost" in condition) return (share ?? Infinity) <= condition.poolAtMost;
  if (!rolled) return false;
  if (typeof condition === "object") return !rolled.passed && rolled.shortBy >= condition.failBy;
  return { pass: rolled.passed, fail: !rolled.passed, fumble: rolled.fumbled }[condition];
}

export const rollLabel = ({ rule }: RuleScope): Phrase => phrase("roll.rule", { rule: rule.name });

export const rolledData = (rolled: Rolled | undefined) => rolled && { total: rolled.total, natural: rolled.natural };
