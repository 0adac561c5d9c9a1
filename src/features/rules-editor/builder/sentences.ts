import { describeRule } from "../../../core/custom-rules/describe";
import type { CustomRule } from "../../../core/custom-rules/schema";
import { capitalised } from "../../../foundry/i18n";
import { tableName } from "../../../foundry/roll-tables";
import type { WorldCasters } from "../casters";
import { formulaWords } from "../words";

/** A rule as a player would read it, with classes, tables and the names in its formulas in words. */
export const ruleSentences = (rule: CustomRule, casters: WorldCasters): string[] =>
  describeRule(rule, {
    tableName,
    className: (id) => casters.className(id),
    amount: (formula) => (/^\d+$/.test(formula) ? Number(formula) : formulaWords(formula)),
  }).map(capitalised);
