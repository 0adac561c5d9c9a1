import { compact, phrase } from "../../core/model/phrase";
import { sameData } from "../../core/model/stored";
import { t } from "../../foundry/i18n";
import { confirm } from "../../foundry/prompts";
import { renamePlaces } from "../scene-rules";
import { checkRule, ruleWarnings } from "./builder/check-rule";
import { FIELD_PREFIX } from "./builder/rule-view";
import { inputName } from "./control-view";
import { savedName } from "./draft";
import { pageOf, type Page } from "./pages";
import type { RulesForm } from "./rules-form";

/** Something that stops the draft from being saved, and where it can be put right. */
export interface Obstacle {
  text: string;
  page: Page;
  /** The name of the input at fault. */
  input: string;
}

export function firstObstacle(form: RulesForm): Obstacle | undefined {
  for (const control of form.changedOptions()) {
    const problem = form.problem(control);
    if (problem) return { text: problem.text, page: pageOf(control), input: inputName(control, problem.cell) };
  }
  for (const [index, { name }] of form.draft.customRules.entries()) {
    const { problem } = checkRule(form.draft, index);
    if (!problem) continue;
    const text = name.trim() ? t("builder.inRule", { name, remark: problem.text }) : problem.text;
    return { text, page: { kind: "rule", id: String(index) }, input: FIELD_PREFIX + problem.field };
  }
  return undefined;
}

/** Only what has been edited is questioned, so that a warning once overruled does not come back at every save. */
function warningsIn(form: RulesForm): string[] {
  const { rules, saved } = form.draft;
  const ofOptions = form.changedOptions().map((control) => {
    const warning = form.isUnsaved(control) && form.warning(control);
    return warning && t("builder.remark", { field: control.label, reason: warning });
  });
  const ofRules = (rules.customRules ?? [])
    .filter((rule) => !saved.customRules?.some((each) => sameData(each, rule)))
    .flatMap((rule) =>
      ruleWarnings(rule, form.casters).map(({ text }) => t("builder.inRule", { name: rule.name, remark: text })),
    );
  return compact([...ofOptions, ...ofRules]);
}

/** Saves a draft that has no obstacle, unless the GM thinks again about its warnings. Says whether it was saved. */
export async function saveDraft(form: RulesForm): Promise<boolean> {
  const warnings = warningsIn(form).map((text) => phrase("editor.warnings.item", { text }));
  const title = phrase("editor.warnings.title");
  if (warnings.length > 0 && !(await confirm(title, warnings, phrase("editor.warnings.save")))) return false;
  form.catchUp();
  const { rules } = form.draft;
  const renamed = form.draft.customRules
    .map((rule) => [savedName(rule), rule.name.trim()] as const)
    .filter(([old, name]) => old !== name);
  await form.source.save(rules);
  await renamePlaces(new Map(renamed));
  form.replace(form.source.stored());
  form.catchUp();
  return true;
}
