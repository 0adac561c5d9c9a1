import type { CustomRule } from "../../../core/custom-rules/schema";
import { t } from "../../../foundry/i18n";
import { presets } from "../../setup/presets";

/** The presets' rules, for a new rule to start from. */
export const starterGroups = () =>
  presets()
    .map(({ id, name, rules }) => ({
      label: name,
      rules: (rules.customRules ?? []).map(({ name }, index) => ({ name, value: `${id}/${index}` })),
    }))
    .filter(({ rules }) => rules.length > 0);

/** A copy of the starter with this value, or else an empty rule, under a name that none of `others` has. */
export function newRule(others: readonly CustomRule[], starter = ""): CustomRule {
  const [preset, index] = starter.split("/");
  const copied = presets().find(({ id }) => id === preset)?.rules.customRules?.[Number(index)];
  const rule = copied ?? { name: t("builder.newName"), then: [] };
  const isTaken = (name: string) => others.some((other) => other.name.toLowerCase() === name.toLowerCase());
  let name = rule.name;
  for (let number = 2; isTaken(name); number++) name = `${rule.name} ${number}`;
  return { ...rule, name };
}
