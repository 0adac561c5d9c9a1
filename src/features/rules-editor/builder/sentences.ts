import { describeRule } from "../../../core/custom-rules/describe";
import type { CustomRule } from "../../../core/custom-rules/schema";
import { capitalised } from "../../../foundry/i18n";
import { tableName } from "../../../foundry/roll-tables";
import type { WorldCasters } from "../casters";
import { formulaWords } from "../words";

/** A rule as a player would read it: one paragraph on when it applies and what is rolled, then a line for each step. */
export function ruleLines(rule: CustomRule, casters: WorldCasters): string[] {
  const sentences = describeRule(rule, {
    tableName,
    className: (id) => casters.className(id),
    amount: (formula) => (/^\d+$/.test(formula) ? Number(formula) : formulaWords(formula)),
  }).map(capitalised);
  const steps = sentences.splice(sentences.length - rule.then.length);
  return [sentences.join(" "), ...steps];
}
