import { COMMON } from "../../core/model/house-rules";
import { longestIn, MOST_ROWS, type Field, type ListIndex } from "../../core/model/option";
import type { Table } from "../../core/model/tables";
import { t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { SECTIONS, type Control } from "./controls";
import { classId, optionId, RULESET_ID, type Draft } from "./draft";
import { groupOptions } from "./groups";

/** The attributes that let the browser check an input as it is typed. */
const inputOf = (field: Field) =>
  "min" in field
    ? { numeric: true, min: field.min, max: field.max, step: field.fractions ? "any" : 1 }
    : { longest: longestIn(field), required: field.kind === "formulas" };

function placeName(index: ListIndex, place: number): string {
  if ("names" in index) return t(index.names[place] ?? "");
  const level = index.first + place;
  return level === 0 ? t("editor.cantrip") : t("editor.level", { level });
}

function shapeOf({ field, label, nameOf }: Control, value: unknown) {
  const input = inputOf(field);
  if (field.kind === "flag") return { flag: true };
  if (field.kind === "choice") return { choices: field.values.map((each) => ({ value: each, label: nameOf(each) })) };
  if ("index" in field) {
    const cells = (value as unknown[]).map((each, place) => {
      const heading = placeName(field.index, place);
      return { ...input, value: each, heading, name: `${label}, ${heading}` };
    });
    return { list: { cells, grows: "anyLength" in field && field.anyLength, full: cells.length >= MOST_ROWS } };
  }
  if (field.kind !== "table") return { input: { ...input, value, name: label } };
  const headings = field.columns.map((column) => t(`column.${column}`));
  const rows = (value as Table).map((row, index) => ({
    number: index + 1,
    cells: row.map((each, column) => {
      const name = [label, t("editor.row", { row: index + 1 }), headings[column]].join(", ");
      return { ...input, value: each, name };
    }),
  }));
  return { table: { headings, rows, single: rows.length === 1, full: rows.length >= MOST_ROWS } };
}

export const shownValue = ({ id, inherited }: Control, draft: Draft): unknown => draft.get(id) ?? inherited;

export const isChanged = ({ id, inherited }: Control, draft: Draft): boolean =>
  inherited !== undefined && draft.get(id) !== undefined;

/** `prefix` keeps element ids apart when several editors are open. */
export function controlView(control: Control, draft: Draft, prefix: string) {
  const { id, label, hint } = control;
  const value = shownValue(control, draft);
  return {
    ...{ id, label, hint, value },
    elementId: `${prefix}-${encodeURIComponent(id)}`,
    changed: isChanged(control, draft),
    ...shapeOf(control, value),
  };
}

export function sectionViews(controls: Control[], draft: Draft, prefix: string) {
  const views = new Map(controls.map((control) => [control.id, controlView(control, draft, prefix)]));
  const classes = [...views.values()].filter(({ id }) => id.startsWith(classId("")));
  return Object.entries(SECTIONS).map(([section, options]) => ({
    id: section,
    blurb: section === COMMON ? undefined : t(`ruleset.${section}.blurb`),
    ruleset: section === COMMON && views.get(RULESET_ID),
    classes,
    groups: groupOptions(Object.keys(options), runtime.system.edition).map(({ subject, names }) => ({
      label: subject && t(`editor.group.${subject}`),
      controls: names.map((name) => views.get(optionId(section, name))),
    })),
  }));
}
