import { chunk } from "es-toolkit";
import { MOST_ROWS } from "../../core/model/option";
import { escaped, t } from "../../foundry/i18n";
import { cellField, formGroup, formInput } from "../../ui/form-group";
import { cellName, flatCells } from "./control-values";
import { idOf, type Control } from "./controls";
import { placeName } from "./words";

/** Foundry puts an input's name into a selector to give it the focus back, and a class's name may hold anything. */
export const inputName = (control: Control, cell = 0): string =>
  `${idOf(control).replace(/[^a-z\d]/gi, (char) => `_${char.charCodeAt(0)}`)}-${cell}`;

const resetButton = ({ label }: Control) =>
  `<button type="button" class="icon fa-solid fa-rotate-left" data-action="reset"
    aria-label="${escaped(t("editor.reset", { label }))}" data-tooltip="${escaped(t("editor.resetOne"))}"></button>`;

const optionsButton = ({ label, path: [, id = ""] }: Control) =>
  `<button type="button" data-action="show" data-kind="class" data-id="${escaped(id)}"
    aria-label="${escaped(t("editor.classes.optionsOf", { name: label }))}">${escaped(t("editor.classes.options"))}</button>`;

/** What templates/editor-control.hbs draws. `rootId` keeps element ids apart when several editors are open. */
export function controlView(control: Control, value: unknown, rootId: string) {
  const { field, label, hint, labelOf } = control;
  const name = inputName(control);
  const buttons = control.path[0] === "classes" ? optionsButton(control) : resetButton(control);
  const common = { id: idOf(control), buttons };
  if (field.kind !== "table" && field.kind !== "numbers" && field.kind !== "formulas") {
    return { ...common, group: formGroup({ name, label, hint, field, value, labelOf, rootId, buttons }) };
  }
  const inputs = flatCells(field, value).map((each, cell) =>
    formInput({
      name: inputName(control, cell),
      field: cellField(field),
      value: each,
      ariaLabel: cellName(control, cell),
    }),
  );
  if (field.kind !== "table") {
    const cells = inputs.map((input, place) => ({ input, heading: placeName(field.index, place) }));
    const grows = field.kind === "numbers" && field.anyLength;
    return { ...common, label, hint, list: { cells, grows, full: cells.length >= MOST_ROWS } };
  }
  const rows = chunk(inputs, field.columns.length).map((cells, index) => ({ cells, index, number: index + 1 }));
  const headings = field.columns.map((column) => t(`column.${column}`));
  return {
    ...common,
    label,
    hint,
    table: { headings, rows, single: rows.length === 1, full: rows.length >= MOST_ROWS },
  };
}
