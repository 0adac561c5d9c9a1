import { formulasOf, ROLLED_NAMES } from "../../../core/custom-rules/formulas";
import { InvalidRule, type CustomRule } from "../../../core/custom-rules/schema";
import { validateRules } from "../../../core/custom-rules/validate";
import { compact } from "../../../core/model/phrase";
import { localize, t } from "../../../foundry/i18n";
import { tableName } from "../../../foundry/roll-tables";
import type { WorldCasters } from "../casters";
import { checkFormula } from "../control-values";
import type { Draft } from "../draft";
import { conditionChoice } from "./edit-rule";
import { fieldLabel } from "./rule-view";

/** Something to say about one of the builder's inputs, which it names. */
export interface Remark {
  field: string;
  text: string;
}

const remark = (field: string, reason: string): Remark => ({
  field,
  text: t("builder.remark", { field: fieldLabel(field), reason }),
});

/** The input that holds the value at a path in the rule. */
function fieldAt(rule: CustomRule, path: string[]): string {
  const [part, index, key] = path;
  const step = part === "then" ? rule.then[Number(index)] : undefined;
  if (key === "if" && typeof step?.if === "object") {
    const amount = Object.values(step.if)[0] ?? 0;
    const most = "failBy" in step.if ? 1000 : 1;
    if (!(amount >= 0 && amount <= most)) return `then.${index ?? ""}.${conditionChoice(step)}`;
  }
  return path.slice(0, 3).join(".");
}

/** The rule as it would be saved, or the first thing wrong with it. */
export function checkRule(
  { customRules: rules, saved }: Draft,
  index: number,
): { rule?: CustomRule; problem?: Remark } {
  const rule = rules[index];
  if (!rule) return {};
  const nameOf = ({ name }: CustomRule) => name.trim().toLowerCase();
  if (rules.some((other) => other !== rule && nameOf(other) === nameOf(rule))) {
    return { problem: remark("name", t("ruleFault.sameName")) };
  }
  // One that is as it was saved was checked then, and parsing every formula again is slow.
  if (saved.customRules?.includes(rule)) return { rule };
  const checked = validateRules([rule], checkFormula);
  if (!(checked instanceof InvalidRule)) return { rule: checked[0] };
  return { problem: remark(fieldAt(rule, checked.path.split(".").slice(2)), localize(checked.reason)) };
}

/** What does not stop a rule from being saved, but would refuse a cast. */
export function ruleWarnings(rule: CustomRule, casters: WorldCasters): Remark[] {
  const names = formulasOf(rule).map(({ path, formula }) => {
    const unknown = casters.unknownNames(formula, ROLLED_NAMES).map((name) => `@${name}`);
    return unknown.length > 0 && remark(path, t("builder.unknownNames", { names: unknown }));
  });
  const tables = rule.then.map(
    ({ table }, index) => table && !tableName(table) && remark(`then.${index}.table`, t("builder.noTable")),
  );
  return compact([...names, ...tables]);
}
