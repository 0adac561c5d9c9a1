import { mapValues, omit, once } from "es-toolkit";
import { COMMON, type HouseRules, type Overrides } from "../../core/model/house-rules";
import { t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { PRESETS, rulesOf } from "../presets";

/** The presets for this system, read. */
export const presets = once(() => {
  const { edition } = runtime.system;
  return PRESETS.filter(({ editions }) => editions.includes(edition)).map((preset) => ({
    id: preset.id,
    name: t(`preset.${preset.id}.name`),
    source: preset.file.source,
    /** One that names no ruleset is for some classes, and leaves the rest of the world alone. */
    namesRuleset: "ruleset" in preset.file,
    rules: rulesOf(preset, edition),
  }));
});

export type ReadPreset = ReturnType<typeof presets>[number];

function joined(base: Overrides = {}, top: Overrides = {}): Overrides {
  return mapValues({ ...base, ...top }, (_options, section) => ({ ...base[section], ...top[section] }));
}

/** What a preset leaves alone unless it is added: the general options, and those of rulesets that it does not play. */
function besidesPreset(current: HouseRules, { rules, namesRuleset }: ReadPreset): HouseRules {
  const { ruleset, options, classOptions = {} } = current;
  if (!namesRuleset) return { ...current, classOptions: omit(classOptions, Object.keys(rules.classOptions ?? {})) };
  const played = [rules.ruleset, ...Object.values(rules.classes), ...Object.keys(rules.options)];
  const kept = Object.entries(options).filter(([section]) => section === COMMON || !played.includes(section));
  return { ruleset, classes: {}, options: Object.fromEntries(kept) };
}

/** The world's rules with a preset in place of them, or with `add` on top of them. */
export function withPreset(current: HouseRules, preset: ReadPreset, add: boolean): HouseRules {
  const base = add ? current : besidesPreset(current, preset);
  const { ruleset, classes, options, classOptions = {}, customRules = [] } = preset.rules;
  const isReplaced = (name: string) => customRules.some((rule) => rule.name.toLowerCase() === name.toLowerCase());
  const byClass = mapValues({ ...base.classOptions, ...classOptions }, (_own, id) =>
    joined(base.classOptions?.[id], classOptions[id]),
  );
  const rules = [...(base.customRules ?? []).filter(({ name }) => !isReplaced(name)), ...customRules];
  return {
    ruleset: preset.namesRuleset ? ruleset : base.ruleset,
    classes: { ...base.classes, ...classes },
    options: joined(base.options, options),
    ...(Object.keys(byClass).length > 0 && { classOptions: byClass }),
    ...(rules.length > 0 && { customRules: rules }),
  };
}
