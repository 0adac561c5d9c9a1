import { MOST_POINTS } from "../model/option";
import { compact, refuse } from "../model/phrase";
import type { Points } from "../model/points";
import {
  fixedOutcome,
  type ActionInput,
  type CounterView,
  type PlanOrRefusal,
  type RuleContext,
} from "../model/ruleset";
import { shortName, slotAsSpell } from "../model/spell";
import { orRefusal, scopeOf, type Counter } from "./scope";

/** A caster's counters. One that is kept for each spell is listed once that spell has been cast. */
function countersOf(ctx: RuleContext, points: Points): Counter[] {
  return (ctx.customRules ?? []).flatMap((rule) => {
    if (!rule.counter) return [];
    const counted = (ctx.body.counters ?? []).flatMap(({ rule: name, spell }) => (name === rule.name && spell) || []);
    const spellNamed = (name: string) =>
      ctx.book().find((spell) => shortName(spell.name.trim()) === name) ?? slotAsSpell(1, name);
    const spells = rule.counter.each === "spell" ? counted.map(spellNamed) : [slotAsSpell(1)];
    const scopes = spells.map((spell) =>
      orRefusal(() => scopeOf(ctx, rule, { spell, level: spell.level, cost: 0, points })),
    );
    return compact(scopes.map((scope) => "counter" in scope && scope.counter));
  });
}

const targetsOf = ({ id }: Counter): string[] => compact([id.rule, id.spell]);

export const counterViews = (ctx: RuleContext, points: Points): CounterView[] =>
  countersOf(ctx, points).map((counter) => ({
    rule: counter.id.rule,
    spell: counter.id.spell,
    value: counter.value,
    max: Number.isFinite(counter.max) ? counter.max : undefined,
    input: { targets: targetsOf(counter) },
  }));

/** `targets` holds the rule's name, and then the spell's if it counts for each spell. */
export function setCounter(
  ctx: RuleContext,
  points: Points,
  { targets = [], amount = NaN }: ActionInput,
): PlanOrRefusal {
  const counter = countersOf(ctx, points).find((each) => String(targetsOf(each)) === String(targets));
  if (!counter) return refuse("noSuchChoice", { name: targets[0] ?? "" });
  const [least, most] = [Math.max(counter.min, -MOST_POINTS), Math.min(counter.max, MOST_POINTS)];
  if (!(amount >= least && amount <= most)) return refuse("counterBounds", { least, most });
  if (amount === counter.stored) return refuse("nothingToDo");
  return fixedOutcome({ count: [{ ...counter.id, by: amount - counter.stored }] });
}
