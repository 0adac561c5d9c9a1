import type { FormulaCheck } from "../model/option";
import { phrase, type Phrase } from "../model/phrase";
import { InvalidData, parseStored, readOrError } from "../model/stored";
import { formulasOf, readsRoll } from "./formulas";
import {
  checkStructure,
  customRulesSchema,
  EFFECTS,
  InvalidRule,
  LONGEST_LINE,
  LONGEST_NAME,
  MOST_RULES,
  MOST_STEPS,
  type CustomRule,
} from "./schema";

const LIMITS = { rules: MOST_RULES, steps: MOST_STEPS, name: LONGEST_NAME, line: LONGEST_LINE };
const AMOUNTS = "most|roll.(formula|target|fumble)|counter.(start|min|max)";

/** What the field at a path takes, by the first pattern that fits. "#" stands for an index. */
const EXPECTED: [path: string, code: string][] = [
  ["", "rules"],
  ["#|#.(roll|counter)|#.then.#", "object"],
  ["#.(name|when|above|levels|classes|place|then)", "$1"],
  ["#.(levels|classes).#", "$1"],
  ["#.roll.(save)", "$1"],
  ["#.counter.(each|reset)", "$1"],
  ["#.then.#.(if)(.*)?", "$1"],
  ["#.then.#.(close|table|say)", "$1"],
  ["#.then.#.(waive|lose)", "true"],
  [`#.(${AMOUNTS})|#.then.#.(rounds|${EFFECTS.join("|")})`, "amount"],
];

/** Says what is wrong at a path such as "customRules.0.then.1.damage". */
export function reasonFor(error: InvalidData): Phrase {
  if (error instanceof InvalidRule) return error.reason;
  const path = error.path.replace(/^.*?customRules\.?/, "").replace(/\b\d+\b/g, "#");
  for (const [pattern, code] of EXPECTED) {
    const whole = new RegExp(`^(?:${pattern})$`);
    if (whole.test(path)) return phrase(`ruleFault.takes.${path.replace(whole, code)}`, LIMITS);
  }
  return phrase("ruleFault.unknownKey");
}

/** Throws `InvalidRule` at the first formula that cannot be worked out. */
export function checkRuleFormulas(rules: readonly CustomRule[], isValid: FormulaCheck): void {
  for (const [index, rule] of rules.entries()) {
    for (const { path, formula, dice, afterRoll } of formulasOf(rule)) {
      const fault = (reason: string) => new InvalidRule(`customRules.${index}.${path}`, phrase(`ruleFault.${reason}`));
      if (!afterRoll && readsRoll(formula)) throw fault("beforeRoll");
      if (!rule.counter && /@counter(?![\w.])/.test(formula)) throw fault("needsCounter");
      if (!isValid(formula, true, true)) throw fault("badFormula");
      if (!isValid(formula, dice, true)) throw fault("noDice");
    }
  }
}

/** The rules, or the first fault in them, with its path from "customRules" and its reason. */
export function validateRules(raw: unknown, isValid: FormulaCheck): CustomRule[] | InvalidRule {
  const result = readOrError(() => {
    const rules = parseStored(customRulesSchema, raw, "customRules");
    checkStructure(rules, "customRules");
    checkRuleFormulas(rules, isValid);
    return rules;
  });
  return result instanceof InvalidData ? new InvalidRule(result.path, reasonFor(result)) : result;
}
