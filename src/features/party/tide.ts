import { fileOptions } from "../../core/model/house-rules";
import { defaultOf, type OptionSet } from "../../core/model/option";
import type { Ruleset } from "../../core/model/ruleset";
import { RULESETS } from "../../core/rulesets";
import { runtime } from "../../foundry/runtime";
import { saveHouseRules } from "../../foundry/saving";
import { houseRules } from "../../foundry/settings";

const TIDE = "tide";

function tideOf(rulesets: Ruleset[]) {
  const ruleset = rulesets.find(({ options }) => TIDE in options);
  const option = ruleset && (ruleset.options as OptionSet)[TIDE];
  return option && { section: ruleset.id, field: option.field, calm: defaultOf(option, runtime.system.edition) };
}

/** Shows the tide's input if one of these rulesets has a tide. */
export function showTide(group: HTMLElement, input: HTMLInputElement, rulesets: Ruleset[]): void {
  const tide = tideOf(rulesets);
  group.hidden = !tide;
  if (!tide || !("min" in tide.field)) return;
  Object.assign(input, { min: tide.field.min, max: tide.field.max });
  const stored = JSON.stringify(houseRules().options[tide.section]?.[TIDE] ?? tide.calm);
  // Until the stored tide moves, what the GM is typing stays.
  if (input.defaultValue !== stored) input.value = input.defaultValue = stored;
}

export async function saveTide(value: number, rulesets: Ruleset[]): Promise<void> {
  const tide = tideOf(rulesets);
  if (!tide) return;
  const rules = houseRules();
  const options = fileOptions(rules.options, { [TIDE]: value === tide.calm ? null : value }, RULESETS, tide.section);
  await saveHouseRules({ ...rules, options });
}
