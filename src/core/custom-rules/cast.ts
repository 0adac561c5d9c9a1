import { omit, sum } from "es-toolkit";
import { anyClassFor, highestLevel } from "../model/caster";
import { countOf, ruleChoice, type Choice, type Choices } from "../model/choices";
import type { Spell } from "../model/creature";
import { addHarm, harmRefusal } from "../model/harm";
import { mergeOutcomes } from "../model/outcome";
import { chancePercent, compact, phrase } from "../model/phrase";
import { pointsOf } from "../model/points";
import type { CastTerms, Dice, Outcome, Plan, Quote, RuleContext, Ruleset } from "../model/ruleset";
import { forecast } from "./forecast";
import { holds, type Rolled } from "./roll";
import { RuleRun } from "./run";
import { coversClass, levelsOf, whenOf, type CustomRule, type RuleStep } from "./schema";
import { orRefusal, scopeOf, valueIn, type CastFacts, type RuleScope } from "./scope";

/** Custom rules on top of what pays for a cast: which of them run, what they add to its quote, and in what order. */

/** Quotes what pays for the cast, on these terms. */
type Payment = (terms: CastTerms) => Quote;

/** `added` is left for the caller to apply, as is the `fatigue` of the outcome, since a ruleset may add to both. */
export type RulesQuote = Quote & { added?: { boost: number; saveDc: number; worstFatigue: number } };

/** The rules that hold for this spell, here, whether or not they are chosen or needed. */
export function rulesFor(ctx: RuleContext, spell: Spell, level: number): CustomRule[] {
  const { caster, customRules = [] } = ctx;
  if (spell.source !== "book") return [];
  // On fifth edition a spell that names none of the caster's classes could be any one's.
  const own =
    caster.edition === "5e" ? caster.classes.find(({ id }) => id === spell.classId) : anyClassFor(caster, spell);
  const casting = own ? [own] : caster.classes;
  return customRules.filter((rule) => {
    const [from, to] = levelsOf(rule);
    const applies = level >= from && level <= to && casting.some((each) => coversClass(rule, each));
    return applies && (!rule.place || ctx.places?.().includes(rule.name));
  });
}

/** A box, or a count, for each rule that the player may choose. */
export function ruleChoices(ruleset: Ruleset, ctx: RuleContext, spell: Spell, level: number): Choice[] {
  const chosen = rulesFor(ctx, spell, level).filter(({ when }) => when === "chosen");
  return chosen.map((rule) => {
    const named = { name: ruleChoice(rule.name), label: rule.name };
    const { most } = rule;
    if (!most) return { kind: "toggle", ...named };
    const cost = most.includes("@cost") ? (ruleset.quote(ctx, spell, { level }, {}).cost ?? 0) : 0;
    const cast = { spell, level, cost, points: pointsOf(ruleset, ctx) };
    const max = orRefusal(() => Math.floor(valueIn(scopeOf(ctx, rule, cast), most)));
    if (typeof max !== "number") return { kind: "count", ...named, max: 0, unavailable: max.refusal };
    return {
      kind: "count",
      ...named,
      max: Math.max(0, max),
      unavailable: max > 0 ? undefined : phrase("why.noneLeft"),
    };
  });
}

const totalOf = (scopes: RuleScope[], effect: "cost" | "boost" | "saveDc"): number =>
  sum(scopes.flatMap((scope) => scope.rule.then.map((step) => (step[effect] ? valueIn(scope, step[effect]) : 0))));

const stepsOf = (scopes: RuleScope[]): RuleStep[] => scopes.flatMap(({ rule }) => rule.then);

const readsPool = ({ if: test }: RuleStep): boolean => typeof test === "object" && "poolAtMost" in test;

/** The share of the pool that is left after paying. */
const shareAfter = ({ points }: CastFacts, cost = 0): number | undefined =>
  points.max > 0 ? Math.max(0, points.value - cost) / points.max : undefined;

/** The rules that run, and the quote of what pays beside them. `rescuers` are "short" rules that pay in its place. */
function selectRules(ctx: RuleContext, rules: CustomRule[], cast: CastFacts, choices: Choices, pay: Payment) {
  const countFor = (rule: CustomRule) => (rule.when === "chosen" ? countOf(choices, ruleChoice(rule.name)) : 1);
  const scopesWith = (rescuers: CustomRule[]) =>
    rules
      .filter((rule) => (whenOf(rule) === "short" ? rescuers.includes(rule) : countFor(rule) > 0))
      .map((rule) => scopeOf(ctx, rule, cast, countFor(rule)));
  const scopes = scopesWith([]);
  const terms = { extraCost: totalOf(scopes, "cost"), waived: stepsOf(scopes).some((step) => step.waive && !step.if) };
  const usual = pay(terms);

  const excess = cast.level - highestLevel(ctx, cast.spell);
  const rescues = ({ when, above = 0 }: CustomRule) =>
    when === "short" && (usual.short === true || (excess > 0 && excess <= above));
  const rescuers = usual.refusal ? rules.filter(rescues) : [];
  if (rescuers.length === 0) return { scopes, terms, paid: usual, rescuers };
  const rescued = { waived: true, anyLevel: true };
  return { scopes: scopesWith(rescuers), terms: rescued, paid: pay(rescued), rescuers };
}

/** Runs the rules in order, and then has the cast paid for. */
async function resolveRules(
  { scopes, terms, paid }: { scopes: RuleScope[]; terms: CastTerms; paid: Quote & Plan },
  ctx: RuleContext,
  cast: CastFacts,
  pay: Payment,
  dice: Dice,
): Promise<Outcome & { fatigue: number }> {
  const run = new RuleRun(ctx, dice);
  // While a die can still change what is paid, the steps that ask what is left must wait for the payment.
  const isPriceOpen =
    stepsOf(scopes).some((step) => step.waive && step.if) || paid.draws?.some(({ least }) => least !== undefined);
  const waiting: [RuleScope, RuleStep, Rolled | undefined][] = [];
  for (const scope of scopes) {
    const { rule, data } = scope;
    if (whenOf(rule) !== "always") {
      run.say(
        scope,
        rule.most ? phrase("card.rule.counted", { count: data.count ?? 1 }) : phrase(`card.rule.${rule.when}`),
      );
    }
    const rolled = await run.start(scope);
    for (const step of rule.then) {
      if (isPriceOpen && readsPool(step) && !step.waive) waiting.push([scope, step, rolled]);
      else if (holds(step.if, rolled, shareAfter(cast, paid.cost))) await run.take(scope, step, rolled);
    }
  }

  const waiver = run.waived && !terms.waived ? pay({ ...terms, waived: true }) : paid;
  const payment = await (waiver.refusal ? paid : waiver).resolve(dice);
  for (const [scope, step, rolled] of waiting) {
    if (holds(step.if, rolled, shareAfter(cast, payment.result?.cost))) await run.take(scope, step, rolled);
  }
  const result = payment.result && { ...payment.result, goesOff: payment.result.goesOff && !run.lost };
  return { ...mergeOutcomes(run.outcome, { ...payment, result }), fatigue: run.fatigue };
}

function quoteRules(
  ctx: RuleContext,
  rules: CustomRule[],
  cast: CastFacts,
  choices: Choices,
  pay: Payment,
): RulesQuote {
  const { scopes, terms, paid, rescuers } = selectRules(ctx, rules, cast, choices, pay);
  if (paid.firstTurn) return paid;
  const forecasts = scopes.map((scope) => forecast(scope, shareAfter(cast, paid.cost)));
  const total = (part: "harm" | "price") =>
    forecasts.reduce((all, each) => addHarm(all, each[part]), addHarm(paid.harm));
  const worst = (part: "fatigue" | "worstFatigue") => Math.max(0, ...forecasts.map((each) => each[part]));
  const checks = compact(forecasts.map(({ check }) => check));
  const names = rescuers.map(({ name }) => name);

  // A spell list shows what sets this cast apart: the rule that would pay, or the odds where nothing does.
  const chance = paid.cost === 0 ? checks[0]?.chance : undefined;
  const odds = chance === undefined ? undefined : phrase("tag.chance", { percent: chancePercent(chance) });
  const tag = names[0] ? phrase("tag.rule", { rule: names[0] }) : odds;
  const preview = {
    tag: tag ?? paid.tag,
    brief: tag ?? paid.brief,
    checks: [...checks, ...(paid.checks ?? [])],
    stakes: [...forecasts.flatMap(({ stakes }) => stakes), ...(paid.stakes ?? [])],
    harm: total("harm"),
    fatigue: worst("fatigue"),
    added: {
      boost: Math.trunc(totalOf(scopes, "boost")),
      saveDc: Math.trunc(totalOf(scopes, "saveDc")),
      worstFatigue: worst("worstFatigue"),
    },
  };
  if (paid.refusal) return { ...paid, ...preview };
  const { risks = [] } = paid;
  const shown = omit(paid, ["risks", "resolve"]);
  const unpayable = harmRefusal(ctx, total("price"));
  if (unpayable) return { ...shown, ...preview, ...unpayable };
  return {
    ...shown,
    ...preview,
    risks: compact([names.length > 0 && phrase("risk.short", { spell: cast.spell.name, rules: names }), ...risks]),
    resolve: (dice) => resolveRules({ scopes, terms, paid }, ctx, cast, pay, dice),
  };
}

export function quoteWithRules(
  ruleset: Ruleset,
  ctx: RuleContext,
  spell: Spell,
  choices: Choices,
  pay: Payment,
): RulesQuote {
  const { level } = choices;
  const plain = pay({});
  const rules = rulesFor(ctx, spell, level);
  if (rules.length === 0) return plain;
  const cast = { spell, level, cost: plain.cost ?? 0, points: pointsOf(ruleset, ctx) };
  return orRefusal(() => quoteRules(ctx, rules, cast, choices, pay));
}
