import { clamp } from "es-toolkit";
import { closeChange, closedPhrase, levelId, spellId } from "../model/closing";
import { bearableHarm, harmOutcome } from "../model/harm";
import { MOST_POINTS } from "../model/option";
import { mergeOutcomes } from "../model/outcome";
import { phrase, type Phrase } from "../model/phrase";
import type { Dice, Harm, Outcome, RuleContext } from "../model/ruleset";
import { MORTAL } from "../model/shared-state";
import { together } from "./describe";
import { wholeAmount } from "./forecast";
import { namedFatigue } from "./formulas";
import { planRoll, rolledData, rollFor, rollLabel, type Rolled } from "./roll";
import type { RuleStep } from "./schema";
import { badFormula, rangeIn, type RuleScope } from "./scope";

/** Carries out the rolls and steps of one cast's rules, and gathers what they did. */
export class RuleRun {
  waived = false;
  lost = false;
  fatigue = 0;
  readonly #parts: Partial<Outcome>[] = [];
  /** What the caster still has to give. */
  readonly #left: Required<Harm>;
  readonly #counters = new Map<RuleScope, number>();
  readonly #sentences = new Map<RuleScope, Phrase[]>();
  readonly #dice: Dice;

  constructor(ctx: RuleContext, dice: Dice) {
    this.#left = bearableHarm(ctx);
    this.#dice = dice;
  }

  get outcome(): Outcome {
    const count = [...this.#counters].flatMap(([{ counter }, value]) =>
      counter ? [{ ...counter.id, by: value - counter.stored }] : [],
    );
    const lines = [...this.#sentences].map(([{ rule }, sentences]) =>
      phrase("rule.named", { rule: rule.name, text: together(sentences) }),
    );
    return mergeOutcomes({ lines }, ...this.#parts, { change: count.length > 0 ? { count } : {} });
  }

  /** Adds a sentence to the rule's line on the card. */
  say(scope: RuleScope, text: Phrase | string, more: Partial<Outcome> = {}): void {
    const sentence = typeof text === "string" ? phrase("rule.own", { text }) : text;
    this.#sentences.set(scope, [...(this.#sentences.get(scope) ?? []), sentence]);
    this.#parts.push(more);
  }

  /** Starts a rule, with its roll if it has one. */
  async start(scope: RuleScope): Promise<Rolled | undefined> {
    // From its first cast on, a spell's own counter is listed.
    if (scope.counter?.id.spell) this.#counters.set(scope, scope.counter.stored);
    const planned = planRoll(scope);
    const rolled = planned && (await rollFor(planned, rollLabel(scope), this.#dice));
    if (rolled?.fumbled) this.say(scope, phrase("card.rule.fumbled"), { verdict: "failed" });
    else if (rolled && planned.target !== undefined) this.#parts.push({ verdict: rolled.passed ? "passed" : "failed" });
    return rolled;
  }

  async take(scope: RuleScope, step: RuleStep, rolled: Rolled | undefined): Promise<void> {
    const amount = (formula: string) => this.#amount(scope, formula, rolled);
    const whole = async (formula: string) => wholeAmount(await amount(formula));
    if (step.waive) this.#waive(scope);
    else if (step.lose) this.#lose(scope);
    else if (step.damage) this.#harm(scope, "hp", await whole(step.damage));
    else if (step.hitDice) this.#harm(scope, "hitDice", await whole(step.hitDice));
    else if (step.exhaustion) this.#harm(scope, "exhaustion", await whole(step.exhaustion));
    else if (step.fatigue) this.#tire(namedFatigue(step.fatigue) || (await whole(step.fatigue)));
    else if (step.close) this.#close(scope, step.close, step.rounds ? await whole(step.rounds) : undefined);
    else if (step.counter) this.#count(scope, await amount(step.counter));
    else if (step.table) await this.#draw(scope, step.table);
    else if (step.say) this.say(scope, step.say);
  }

  async #amount(scope: RuleScope, formula: string, rolled: Rolled | undefined): Promise<number> {
    const { min, max, filled } = rangeIn(scope, formula, rolledData(rolled));
    const total = filled && min !== max ? (await this.#dice.roll(filled, rollLabel(scope))).total : min;
    if (!Number.isFinite(total)) throw badFormula(scope, formula);
    return clamp(total, -MOST_POINTS, MOST_POINTS);
  }

  #waive(scope: RuleScope): void {
    if (!this.waived) this.say(scope, phrase("card.rule.waived"));
    this.waived = true;
  }

  #lose(scope: RuleScope): void {
    if (!this.lost) this.say(scope, phrase("card.lost", { spell: scope.spell.name }), { verdict: "lost" });
    this.lost = true;
  }

  #harm(scope: RuleScope, kind: keyof Harm, wanted: number): void {
    const count = Math.min(wanted, this.#left[kind]);
    if (count === 0) return;
    this.#left[kind] -= count;
    const code = kind === "exhaustion" && scope.ctx.caster.edition === "adnd" ? "burnout" : kind;
    this.say(scope, phrase(`card.rule.${code}`, { count }), harmOutcome(scope.ctx, { [kind]: count }));
  }

  #tire(category: number): void {
    this.fatigue = clamp(category, this.fatigue, MORTAL);
  }

  #close(scope: RuleScope, what: "spell" | "level", rounds: number | undefined): void {
    if (rounds === 0) return;
    const id = what === "spell" ? spellId(scope.spell) : levelId(scope.level);
    const text = phrase(rounds ? "card.closedFor" : "card.failed", {
      what: closedPhrase(id),
      ...(rounds && { count: rounds }),
    });
    this.say(scope, text, { change: closeChange(scope.ctx, id, rounds) });
  }

  #count(scope: RuleScope, by: number): void {
    if (!scope.counter) return;
    const { value, min, max } = scope.counter;
    const from = clamp(this.#counters.get(scope) ?? value, min, max);
    const to = clamp(from + by, min, max);
    this.#counters.set(scope, to);
    if (to !== from) this.#parts.push({ lines: [phrase("card.rule.counter", { rule: scope.rule.name, to })] });
  }

  async #draw(scope: RuleScope, uuid: string): Promise<void> {
    const table = scope.ctx.tableName?.(uuid) ?? uuid;
    const texts = await this.#dice.draw?.(uuid);
    if (texts) this.#parts.push({ draws: texts.map((text) => ({ table, text })) });
    else this.say(scope, phrase("card.rule.noDraw", { table }));
  }
}
