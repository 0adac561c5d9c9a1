import { union } from "es-toolkit";
import type { CustomRule } from "../../core/custom-rules/schema";
import type { HouseRules, Overrides } from "../../core/model/house-rules";
import type { Field } from "../../core/model/option";
import { compact } from "../../core/model/phrase";
import { sameData } from "../../core/model/stored";
import { list, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { ruleLines } from "./builder/sentences";
import type { WorldCasters } from "./casters";
import { valueAt } from "./draft";
import { optionAt, optionNames, optionPath, SECTIONS, valueUnder } from "./options";
import { optionLabel, rulesetName, sectionName, valueText } from "./words";

/** One line of templates/editor-changes.hbs. A new rule has no `before`, and a removed one neither value. */
export interface Change {
  label: string;
  where?: string;
  before?: string;
  after?: string;
}

/** Two values of an option. Of tables, only the rows that differ are given. */
function valueTexts(name: string, field: Field, before: unknown, after: unknown) {
  const only = (rows: unknown, others: unknown) =>
    field.kind === "table"
      ? (rows as unknown[]).filter((row) => !(others as unknown[]).some((other) => sameData(row, other)))
      : rows;
  return { before: valueText(name, field, only(before, after)), after: valueText(name, field, only(after, before)) };
}

function optionChanges(from: HouseRules, to: HouseRules, above: Overrides[], ofClass?: { id: string; name: string }) {
  const { edition } = runtime.system;
  return Object.keys(SECTIONS).flatMap((section) =>
    optionNames(section, edition).flatMap((name): Change[] => {
      const path = optionPath(section, name, ofClass?.id);
      const field = optionAt(section, name)?.field;
      if (!field || sameData(valueAt(from, path), valueAt(to, path))) return [];
      const [before, after] = [from, to].map(({ options, classOptions }) =>
        valueUnder(compact([...above, options, ofClass && classOptions?.[ofClass.id]]), section, name, edition),
      );
      if (sameData(before, after)) return [];
      const where = list(compact([ofClass?.name, sectionName(section)]), "commas");
      return [{ label: optionLabel(name), where, ...valueTexts(name, field, before, after) }];
    }),
  );
}

function ruleChanges(from: CustomRule[], to: CustomRule[], casters: WorldCasters): Change[] {
  const [oldNames = [], newNames = []] = [from, to].map((rules) => rules.map(({ name }) => name));
  const changes = union(newNames, oldNames).flatMap((name): Change[] => {
    const versions = [from, to].map((rules) => rules.find((rule) => rule.name === name));
    if (sameData(versions[0], versions[1])) return [];
    const [before, after] = versions.map((rule) => rule && ruleLines(rule, casters).join("\n"));
    if (!after) return [{ label: name, where: t("editor.changes.removedRule") }];
    return [{ label: name, where: t(before ? "editor.changes.changedRule" : "editor.changes.newRule"), before, after }];
  });
  if (changes.length > 0 || sameData(oldNames, newNames)) return changes;
  return [{ label: t("editor.changes.order"), before: list(oldNames, "commas"), after: list(newNames, "commas") }];
}

/** Everything that would be played differently under `to`. `above` is what both inherit from. */
export function changesBetween(from: HouseRules, to: HouseRules, casters: WorldCasters, above: Overrides[] = []) {
  const rulesetChange = (label: string, before = "", after = ""): Change[] =>
    before === after ? [] : [{ label, before: rulesetName(before), after: rulesetName(after) }];
  const ids = Object.keys({ ...from.classes, ...to.classes, ...from.classOptions, ...to.classOptions });
  const classes = ids.map((id) => ({ id, name: casters.className(id) }));
  return [
    ...rulesetChange(t("editor.ruleset.label"), from.ruleset, to.ruleset),
    ...classes.flatMap(({ id, name }) => rulesetChange(name, from.classes[id], to.classes[id])),
    ...ruleChanges(from.customRules ?? [], to.customRules ?? [], casters),
    ...optionChanges(from, to, above),
    ...classes.flatMap((each) => optionChanges(from, to, above, each)),
  ];
}
