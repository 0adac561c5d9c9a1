import { clamp, groupBy, uniqBy } from "es-toolkit";
import { addHarm } from "../model/harm";
import { phrase, refuse, signed, type Phrase } from "../model/phrase";
import type { CheckPreview, FormulaRange, Harm } from "../model/ruleset";
import { MORTAL } from "../model/shared-state";
import { effectPhrase, together, withCondition } from "./describe";
import { AMOUNT_FIELDS, formulasOf, namedFatigue, readsRoll } from "./formulas";
import { chanceOf, holds, judge, planRoll, rolledData, type PlannedRoll, type Rolled } from "./roll";
import { effectsOf, needsRoll, QUOTED_EFFECTS, whenOf, type RuleStep } from "./schema";
import { rangeIn, Unworkable, type RuleScope } from "./scope";

/** What can be said of one rule before its dice are rolled. */
export interface Forecast {
  check?: CheckPreview;
  stakes: Phrase[];
  /** The worst that it can do. */
  harm: Harm;
  /** The part of that which is a price, and so must be there to pay. */
  price: Harm;
  /** The category that it is sure to bring, and the worst that it may. */
  fatigue: number;
  worstFatigue: number;
}

/** What an amount comes to: a whole number, rounded against the caster and never below 0. */
export const wholeAmount = (amount: number): number => Math.max(0, Math.ceil(amount - 1e-6));

/** The rolls at which a condition turns, and those at the extremes. Between them nothing new happens. */
function decisiveRolls({ rule }: RuleScope, planned: PlannedRoll | undefined): (Rolled | undefined)[] {
  if (!planned) return [undefined];
  const { totals, target = totals.min, fumble } = planned;
  const margins = rule.then.map(({ if: test }) => (typeof test === "object" && "failBy" in test ? test.failBy : 0));
  const edges = [0, 1, ...margins].flatMap((margin) => [target - margin, target - margin + 1]);
  const ends = [totals.min, totals.max, ...edges].map((total) => clamp(total, totals.min, totals.max));
  const highest = Number(/d(\d+)/i.exec(planned.formula)?.[1] ?? 1);
  const naturals = new Set([1, fumble, fumble + 1, highest].map((face) => clamp(face, 1, highest)));
  const rolls = [...new Set(ends.filter(Number.isFinite))].flatMap((total) =>
    [...naturals].map((natural) => judge(planned, { total, faces: [natural] })),
  );
  // Unless a step reads the roll, all that matters is which steps it sets off.
  if (formulasOf(rule).some(({ formula }) => readsRoll(formula))) return rolls;
  return uniqBy(rolls, (rolled) => rule.then.map((step) => holds(step.if, rolled, 0)).join());
}

/** An amount as the dialog shows it, over every roll at which its step applies: "2d6", 3 or "1–4". */
function amountText(ranges: FormulaRange[], isSigned: boolean): string | number {
  const [first] = ranges;
  if (first?.filled && ranges.every(({ filled }) => filled === first.filled)) return first.filled;
  const [least, most] = [Math.min(...ranges.map(({ min }) => min)), Math.max(...ranges.map(({ max }) => max))];
  const show = isSigned ? signed : wholeAmount;
  return show(least) === show(most) ? show(least) : `${show(least)}–${show(most)}`;
}

/** Throws `Unworkable` for anything that could not be carried out once the dice have been seen. */
export function forecast(scope: RuleScope, share: number | undefined): Forecast {
  const { ctx, rule } = scope;
  const planned = planRoll(scope);
  const rolls = decisiveRolls(scope, planned);
  const steps = rule.then.filter((step) => !effectsOf(step).some((effect) => QUOTED_EFFECTS.includes(effect)));
  const rollsFor = (step: RuleStep) => rolls.filter((rolled) => holds(step.if, rolled, share));
  const mostOf = (formula: string | undefined, rolled: Rolled | undefined) =>
    formula ? namedFatigue(formula) || wholeAmount(rangeIn(scope, formula, rolledData(rolled)).max) : 0;

  for (const step of steps) {
    if (step.table && ctx.tableName && !ctx.tableName(step.table)) {
      throw new Unworkable(refuse("noTable", { rule: rule.name }));
    }
    if (step.damage && !ctx.caster.hp) throw new Unworkable(refuse("noHitPoints", { rule: rule.name }));
    for (const rolled of rollsFor(step)) for (const field of AMOUNT_FIELDS) mostOf(step[field], rolled);
  }

  const worstOf = (some: RuleStep[]): Harm =>
    rolls
      .map((rolled) =>
        some
          .filter((step) => holds(step.if, rolled, share))
          .map(({ damage, hitDice, exhaustion }) => ({
            hp: mostOf(damage, rolled),
            hitDice: mostOf(hitDice, rolled),
            exhaustion: mostOf(exhaustion, rolled),
          }))
          .reduce((total, each) => addHarm(total, each), addHarm()),
      )
      .reduce((worst, each) => addHarm(worst, each, Math.max));
  const fatigueOf = (some: RuleStep[]) =>
    Math.min(MORTAL, Math.max(0, ...some.flatMap((step) => rollsFor(step).map((each) => mostOf(step.fatigue, each)))));

  function stakeOf(step: RuleStep): Phrase[] {
    // The GM's own line is for the card, and may be a surprise. A sure waiver shows in the price.
    if (step.say || (step.waive && !step.if) || rollsFor(step).length === 0) return [];
    const amount = (formula: string) =>
      amountText(
        rollsFor(step).map((rolled) => rangeIn(scope, formula, rolledData(rolled))),
        !!step.counter,
      );
    const formula = AMOUNT_FIELDS.map((field) => step[field]).find(Boolean);
    if (formula && !namedFatigue(formula) && amount(formula) === 0) return [];
    return [effectPhrase(step, { amount, tableName: (uuid) => ctx.tableName?.(uuid) })];
  }

  /** Each condition is said once. One that is already known to hold is not said. */
  function stakesOf(some: RuleStep[]): Phrase[] {
    const conditionOf = (step?: RuleStep) => (needsRoll(step?.if) ? step?.if : undefined);
    return Object.values(groupBy(some, (step) => JSON.stringify([conditionOf(step)]))).flatMap((group) => {
      const effects = group.flatMap(stakeOf);
      return effects.length > 0 ? [withCondition(conditionOf(group[0]), together(effects))] : [];
    });
  }

  const sure = steps.filter((step) => !needsRoll(step.if));
  const hasCheck = planned?.target !== undefined;
  return {
    check:
      planned?.target === undefined
        ? undefined
        : {
            name: rule.name,
            formula: planned.formula,
            save: planned.ability ? phrase(`ability.${planned.ability}`) : undefined,
            target: planned.target,
            chance: chanceOf(scope, planned),
            stakes: stakesOf(steps.filter((step) => needsRoll(step.if))),
          },
    stakes: stakesOf(hasCheck ? sure : steps).map((text) => phrase("rule.named", { rule: rule.name, text })),
    harm: worstOf(steps),
    // A mishap takes what there is. What the caster chose to risk must be there.
    price: worstOf(whenOf(rule) === "always" ? steps.filter((step) => !step.if) : steps),
    fatigue: fatigueOf(sure),
    worstFatigue: fatigueOf(steps),
  };
}
