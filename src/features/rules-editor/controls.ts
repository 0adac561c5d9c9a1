import { optionSections, type Overrides } from "../../core/model/house-rules";
import { choice, defaultOf, type Option } from "../../core/model/option";
import { RULESET_CHOICES, RULESETS } from "../../core/rulesets";
import { everyActor } from "../../foundry/actors";
import { t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { classId, optionId, RULESET_ID } from "./draft";

/** One thing that the editor can change. */
export interface Control extends Pick<Option<unknown>, "field" | "schema"> {
  id: string;
  label: string;
  hint?: string;
  /** What holds while the draft has no value of its own. Missing where it must have one. */
  inherited?: unknown;
  nameOf: (choice: string) => string;
}

export const SECTIONS = optionSections(RULESETS);

const rulesetName = (id: string) => (id ? t(`ruleset.${id}.name`) : t("editor.classes.follow"));

/** Every option of every section, inheriting from `above` and then from the defaults. */
export const optionControls = (above: Overrides): Control[] =>
  Object.entries(SECTIONS).flatMap(([section, options]) =>
    Object.entries(options).map(([name, option]) => ({
      ...option,
      id: optionId(section, name),
      label: t(`option.${name}.label`),
      hint: t(`option.${name}.hint`),
      inherited: above[section]?.[name] ?? defaultOf(option, runtime.system.edition),
      nameOf: (value) => t(`option.${name}.values.${value}`),
    })),
  );

export const rulesetControl = (): Control => ({
  ...choice(...RULESET_CHOICES),
  id: RULESET_ID,
  label: t("editor.ruleset.label"),
  hint: t("editor.ruleset.hint"),
  nameOf: rulesetName,
});

export const classControl = (name: string): Control => ({
  ...choice("", ...RULESET_CHOICES),
  id: classId(name),
  label: name,
  inherited: "",
  nameOf: rulesetName,
});

export const classesInWorld = (): string[] =>
  everyActor().flatMap((actor) => runtime.system.readCreature(actor)?.classes.map(({ id }) => id) ?? []);
