import { choice, type Option } from "../../core/model/option";
import { RULESET_CHOICES } from "../../core/rulesets";
import { t } from "../../foundry/i18n";
import type { Path } from "./draft";
import { optionLabel, rulesetName } from "./words";

/** One thing that the editor can change. */
export interface Control extends Pick<Option<unknown>, "field" | "schema"> {
  path: Path;
  label: string;
  hint?: string;
  /** What holds while the draft has no value of its own. Missing where it must have one. */
  inherited?: unknown;
  labelOf: (choice: string) => string;
}

export const idOf = ({ path }: Control): string => path.join(".");

export function optionControl(option: Option<unknown>, path: Path, inherited: unknown): Control {
  const name = path.at(-1) ?? "";
  return {
    ...option,
    path,
    inherited,
    label: optionLabel(name),
    hint: t(`option.${name}.hint`),
    labelOf: (value) => t(`option.${name}.values.${value}`),
  };
}

export const rulesetControl = (): Control => ({
  ...choice(...RULESET_CHOICES),
  path: ["ruleset"],
  label: t("editor.ruleset.label"),
  hint: t("editor.ruleset.hint"),
  labelOf: rulesetName,
});

export const classControl = (id: string, label: string): Control => ({
  ...choice("", ...RULESET_CHOICES),
  path: ["classes", id],
  label,
  inherited: "",
  labelOf: rulesetName,
});
