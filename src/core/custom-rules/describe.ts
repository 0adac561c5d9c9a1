import { fatiguePhrase } from "../model/fatigue";
import { compact, percent, phrase, type Phrase } from "../model/phrase";
import { TOP_SPELL_LEVEL } from "../model/tables";
import { namedFatigue } from "./formulas";
import { effectsOf, levelsOf, whenOf, type Condition, type CustomRule, type RuleStep } from "./schema";

/** Custom rules in words, for the editor, the handout and the dialog. */

/** How to show what a rule holds. Without these, formulas, UUIDs and class identifiers show as written. */
export interface Wording {
  amount?(formula: string): string | number;
  tableName?(uuid: string): string | undefined;
  className?(id: string): string | undefined;
}

const amountOf = (formula: string, wording: Wording) =>
  wording.amount?.(formula) ?? (/^\d+$/.test(formula) ? Number(formula) : formula);

/** `count` picks the plural form. A formula has no one value, so it gets a number that is plural in every language. */
const counted = (amount: string | number) => ({ amount, count: typeof amount === "number" ? amount : 100 });

export function effectPhrase(step: RuleStep, wording: Wording): Phrase {
  const [effect = "say"] = effectsOf(step);
  const value = String(step[effect]);
  if (effect === "waive" || effect === "lose") return phrase(`rule.${effect}`);
  if (effect === "say") return phrase("rule.say", { text: value });
  if (effect === "table") return phrase("rule.table", { table: wording.tableName?.(value) ?? value });
  if (effect === "close") {
    const { rounds } = step;
    return rounds
      ? phrase(`rule.closeFor.${value}`, counted(amountOf(rounds, wording)))
      : phrase(`rule.close.${value}`);
  }
  if (effect !== "fatigue") return phrase(`rule.${effect}`, counted(amountOf(value, wording)));
  const category = namedFatigue(value) || amountOf(value, wording);
  return phrase("rule.fatigue", { fatigue: typeof category === "number" ? fatiguePhrase(category) : category });
}

export function withCondition(condition: Condition | undefined, effect: Phrase): Phrase {
  if (!condition) return effect;
  if (typeof condition === "string") return phrase(`rule.if.${condition}`, { effect });
  return "failBy" in condition
    ? phrase("rule.if.failBy", { effect, margin: condition.failBy })
    : phrase("rule.if.poolAtMost", { effect, percent: percent(condition.poolAtMost) });
}

/** Sentences one after another. They are paired in halves, since Foundry refuses flags that are nested deeply. */
export function together(sentences: Phrase[]): Phrase {
  const [only = phrase("rule.own", { text: "" })] = sentences;
  if (sentences.length <= 1) return only;
  const half = Math.ceil(sentences.length / 2);
  return phrase("rule.together", {
    first: together(sentences.slice(0, half)),
    second: together(sentences.slice(half)),
  });
}

/** "On a failure: The spell is lost." */
const describeStep = (step: RuleStep, wording: Wording = {}): Phrase =>
  withCondition(step.if, effectPhrase(step, wording));

function scopeSentences(rule: CustomRule, wording: Wording): Phrase[] {
  const { most, above, classes = [], place } = rule;
  const [from, to] = levelsOf(rule);
  const span = to === 0 ? "cantrips" : from === to ? "single" : from === 0 ? "fromCantrips" : "span";
  return compact([
    most ? phrase("rule.when.counted", { most: amountOf(most, wording) }) : phrase(`rule.when.${whenOf(rule)}`),
    above && phrase("rule.above", { count: above }),
    (from !== 1 || to !== TOP_SPELL_LEVEL) && phrase(`rule.levels.${span}`, { from, to }),
    classes.length > 0 && phrase("rule.classes", { classes: classes.map((id) => wording.className?.(id) ?? id) }),
    place && phrase("rule.place"),
  ]);
}

function counterSentences({ counter }: CustomRule, wording: Wording): Phrase[] {
  if (!counter) return [];
  const { start = "0", min, max, each = "caster", reset = "long" } = counter;
  return compact([
    phrase(`rule.keeps.${each}`, { start: amountOf(start, wording) }),
    min && phrase("rule.keeps.min", { min: amountOf(min, wording) }),
    max && phrase("rule.keeps.max", { max: amountOf(max, wording) }),
    phrase(`rule.keeps.${reset}`),
  ]);
}

function rollSentences({ roll }: CustomRule, wording: Wording): Phrase[] {
  if (!roll) return [];
  const { save, fumble } = roll;
  const [formula = "", target = ""] = [roll.formula, roll.target].map((each) => each && amountOf(each, wording));
  const ability = phrase(`ability.${save}`);
  return compact([
    save === "spellcasting"
      ? phrase("rule.roll.castingSave", { target })
      : save && phrase("rule.roll.save", { target, ability }),
    !save && phrase(roll.target ? "rule.roll.against" : "rule.roll.plain", { formula, target }),
    fumble && phrase("rule.roll.fumble", { fumble: amountOf(fumble, wording) }),
  ]);
}

/** A whole rule, one sentence to a phrase. Its name is not among them. */
export const describeRule = (rule: CustomRule, wording: Wording = {}): Phrase[] => [
  ...scopeSentences(rule, wording),
  ...counterSentences(rule, wording),
  ...rollSentences(rule, wording),
  ...rule.then.map((step) => describeStep(step, wording)),
];
