/** Reads what stands in the editor's inputs, and marks them, without redrawing what is being typed in. */
import { chunk } from "es-toolkit";
import type { Field } from "../../core/model/option";

export type Input = HTMLInputElement | HTMLSelectElement;

export const inputsIn = (element: Element): Input[] => [...element.querySelectorAll<Input>("input, select")];

/** A number that cannot be read stays text, so that it is refused and never taken for 0. */
function readCell(field: Field, input: Input): unknown {
  if (field.kind === "flag") return (input as HTMLInputElement).checked;
  const text = input.value.trim();
  const isNumber = "min" in field ? text !== "" : field.kind === "formulas" && /^-?\d*\.?\d+$/.test(text);
  return isNumber ? Number(text) : text;
}

export function readControl(field: Field, element: Element): unknown {
  const cells = inputsIn(element).map((input) => readCell(field, input));
  if (field.kind === "table") return chunk(cells, field.columns.length);
  if (!("keys" in field && field.keys)) return "index" in field ? cells : cells[0];
  return Object.fromEntries(field.keys.map((key, index) => [key, cells[index]]).filter(([, cell]) => cell !== ""));
}

export interface Feedback {
  /** It stops the rules from being saved. */
  problem?: string;
  warning?: string;
}

/** Shows the feedback under a control or a line of a rule, and marks the input at fault. */
export function showFeedback(element: Element, { problem, warning }: Feedback, culprit?: Element): void {
  for (const input of inputsIn(element)) input.ariaInvalid = problem && input === culprit ? "true" : null;
  const message = element.querySelector(".unslotted-problem");
  const text = problem ?? warning ?? "";
  message?.classList.toggle("is-warning", !problem);
  // A screen reader would read the same text out again.
  if (message && message.textContent !== text) message.textContent = text;
}
