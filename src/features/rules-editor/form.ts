import * as v from "valibot";
import { badFormulaIn } from "../../core/model/house-rules";
import type { Field } from "../../core/model/option";
import { phrase } from "../../core/model/phrase";
import type { Row } from "../../core/model/tables";
import { isValidFormula } from "../../foundry/formulas";
import { localize, t } from "../../foundry/i18n";
import type { Control } from "./controls";
import { expectedValue } from "./expected";

type Input = HTMLInputElement | HTMLSelectElement;

export type Typed = { value: unknown; problem?: undefined } | { problem: string; input?: Input };

export const inputsIn = (element: Element): Input[] => [...element.querySelectorAll<Input>("input, select")];

function cellOf(field: Field, input: Input): unknown {
  if (field.kind === "flag") return (input as HTMLInputElement).checked;
  const text = input.value.trim();
  const isNumber = "min" in field || (field.kind === "formulas" && /^-?\d*\.?\d+$/.test(text));
  return isNumber ? Number(text) : text;
}

/** Rows may be typed in any order. */
function valueOf(field: Field, element: Element): unknown {
  const cellsIn = (part: Element) => inputsIn(part).map((input) => cellOf(field, input));
  if (field.kind !== "table") return "index" in field ? cellsIn(element) : cellsIn(element)[0];
  const rows = [...element.querySelectorAll("tbody tr")].map(cellsIn) as Row[];
  return rows.sort(([a = 0], [b = 0]) => a - b);
}

function repeatedStart(table: Element): Input | undefined {
  const starts = [...table.querySelectorAll<HTMLInputElement>("td:first-child input")];
  const numbers = starts.map(({ valueAsNumber }) => valueAsNumber);
  return starts.find(({ valueAsNumber }, row) => numbers.indexOf(valueAsNumber) < row);
}

/** What stands in a control's inputs, or the first thing wrong with it. */
export function readControl({ field, schema, label }: Control, element: Element): Typed {
  const inputs = inputsIn(element);
  const value = valueOf(field, element);
  const { issues } = v.safeParse(schema, value);
  const badFormula = badFormulaIn(field, value, isValidFormula);
  const place = badFormula === undefined ? issues?.[0].path?.[0].key : Number(badFormula.slice(1));
  const input = inputs.find(({ validity }) => !validity.valid) ?? inputs[typeof place === "number" ? place : -1];
  if (input) {
    const name = input.getAttribute("aria-label") ?? label;
    return { input, problem: localize(phrase("editor.mustBe", { field: name, expected: expectedValue(field) })) };
  }
  return issues ? { input: repeatedStart(element), problem: t("editor.sameRows", { field: label }) } : { value };
}

export function showProblem(element: Element, typed: Typed): void {
  const culprit = typed.problem === undefined ? undefined : typed.input;
  for (const input of inputsIn(element)) input.ariaInvalid = input === culprit ? "true" : null;
  const message = element.querySelector(".unslotted-problem");
  if (message && message.textContent !== (typed.problem ?? "")) message.textContent = typed.problem ?? "";
}

export const hasProblem = (element: Element): boolean => element.querySelector("[aria-invalid]") !== null;

/** A list or table with one more place at its end, made from the one before. */
export function lengthened(values: (number | Row)[]): (number | Row)[] {
  const last = values.at(-1) ?? 0;
  return [...values, typeof last === "number" ? last : last.with(0, (last[0] ?? 0) + 1)];
}
