/** Checks and resizes the value of a control. Its cells are counted in the order of its inputs. */
import { memoize } from "es-toolkit";
import * as v from "valibot";
import type { Field, FormulaCheck } from "../../core/model/option";
import { phrase } from "../../core/model/phrase";
import { range, rowFor, type Row, type Table } from "../../core/model/tables";
import { isValidFormula } from "../../foundry/formulas";
import { t } from "../../foundry/i18n";
import type { Control } from "./controls";
import { expectedValue } from "./expected";
import { cellsOf, placeName, type Cell } from "./words";

export interface Problem {
  text: string;
  cell: number;
}

const checkOnce = memoize((request: Parameters<FormulaCheck>) => isValidFormula(...request), {
  getCacheKey: (request) => JSON.stringify(request),
});

/** Parsing is slow, and every keystroke asks about the same formulas again. */
export const checkFormula: FormulaCheck = (...request) => checkOnce(request);

export const flatCells = (field: Field, value: unknown): unknown[] =>
  typeof value === "object" ? cellsOf(field, value).flat() : [value];

export function cellName({ field, label }: Control, cell: number): string {
  if ("index" in field) return t("editor.cell", { label, place: placeName(field.index, cell) });
  if (field.kind !== "table") return label;
  const { columns } = field;
  const column = t(`column.${columns[cell % columns.length] ?? ""}`);
  return t("editor.tableCell", { label, row: Math.floor(cell / columns.length) + 1, column });
}

/** A table's rows may be typed in any order. */
export const sorted = (field: Field, value: unknown): unknown =>
  field.kind === "table" ? (value as Table).toSorted(([a = 0], [b = 0]) => a - b) : value;

export const formulasIn = (field: Field, value: unknown): string[] =>
  "dice" in field ? flatCells(field, value).map((cell) => (typeof cell === "string" ? cell : "")) : [];

function wrongCell({ field, schema }: Control, value: unknown): number | undefined {
  const [issue] = v.safeParse(schema, value).issues ?? [];
  const [first, second] = issue?.path?.map(({ key }) => key) ?? [];
  if (field.kind === "table") return issue?.path && Number(first) * field.columns.length + Number(second ?? 0);
  if (issue) return "keys" in field && field.keys ? field.keys.indexOf(String(first)) : Number(first ?? 0);
  const isBad = (formula: string) => formula !== "" && !checkFormula(formula, "dice" in field && field.dice);
  const cell = formulasIn(field, value).findIndex(isBad);
  return cell < 0 ? undefined : cell;
}

export function problemWith(control: Control, value: unknown): Problem | undefined {
  const { field, label } = control;
  const cell = wrongCell(control, value);
  if (cell !== undefined) {
    return { cell, text: t("editor.mustBe", { field: cellName(control, cell), expected: expectedValue(field) }) };
  }
  if (field.kind !== "table") return undefined;
  const starts = (value as Table).map(([start]) => start);
  const row = starts.findIndex((start, index) => starts.indexOf(start) < index);
  return row < 0 ? undefined : { cell: row * field.columns.length, text: t("editor.sameRows", { field: label }) };
}

export const unknownNamesWarning = (names: string[], known: readonly string[]) =>
  phrase("editor.unknownNames", { names: names.map((name) => `@${name}`), known: known.map((name) => `@${name}`) });

/** A list or table with one more place at its end, made from the one before. */
export function lengthened(values: (Cell | Row)[]): (Cell | Row)[] {
  const last = values.at(-1) ?? 1;
  return [...values, typeof last === "object" ? last.with(0, (last[0] ?? 0) + 1) : last];
}

/** The pool that level dice give on average at each level up to 20. */
export function averageMaxima(levelDice: Table): number[] {
  let total = 0;
  return range(1, 20).map((level) => {
    const [dice = 0, faces = 0, flat = 0] = rowFor(levelDice, level);
    return (total += Math.ceil((dice * (faces + 1)) / 2) + flat);
  });
}
