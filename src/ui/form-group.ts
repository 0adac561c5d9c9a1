/** Draws an option's `Field`, or any other simple field, with Foundry's own form elements. Every text given stays text. */
import { longestIn, type Bounds, type Field } from "../core/model/option";

type ListField = Extract<Field, { kind: "formulas" | "numbers" | "table" }>;

/** A field that is one input. A list or a table is drawn cell by cell: see `cellField`. */
export type InputField =
  | Exclude<Field, ListField | { kind: "number" }>
  | ({ kind: "number" } & Partial<Bounds>)
  | { kind: "choices"; values: readonly string[] };

export interface InputConfig {
  name: string;
  field: InputField;
  value?: unknown;
  /** The words for each value of a choice. */
  labelOf?: (value: string) => string;
  /** For an input that has no visible label. */
  ariaLabel?: string;
  placeholder?: string;
  required?: boolean;
  disabled?: boolean;
  autofocus?: boolean;
  dataset?: Record<string, string>;
}

export interface GroupConfig extends InputConfig {
  label: string;
  hint?: string;
  /** The input's id is `rootId-name`. Pass the application's id where two such forms can be open at once. */
  rootId?: string;
  classes?: string[];
  /** Puts the input under its label. */
  stacked?: boolean;
  /** HTML that goes beside the input, such as a button. */
  buttons?: string;
}

/** The field of one cell of a list or a table. */
export const cellField = (field: ListField): InputField =>
  field.kind === "formulas"
    ? { kind: "formula", dice: field.dice }
    : { kind: "number", min: field.min, max: field.max, fractions: field.fractions };

function createInput({ field, value, labelOf = String, ...config }: InputConfig): HTMLElement {
  const { fields } = foundry.applications;
  const text = typeof value === "string" || typeof value === "number" ? String(value) : "";
  const options = "values" in field ? field.values.map((each) => ({ value: each, label: labelOf(each) })) : [];
  switch (field.kind) {
    case "flag":
      return fields.createCheckboxInput({ ...config, value: value === true });
    case "choice":
      return fields.createSelectInput({ ...config, options, value: text });
    case "choices": {
      const chosen = Array.isArray(value) ? value.map(String) : [];
      return fields.createMultiSelectInput({ ...config, options, value: chosen, type: "checkboxes" });
    }
    case "number": {
      const { min, max, fractions } = field;
      const number = text === "" ? undefined : Number(text);
      return fields.createNumberInput({ ...config, value: number, min, max, step: fractions ? "any" : 1 });
    }
    default: {
      const input = fields.createTextInput({ ...config, value: text });
      input.setAttribute("maxlength", String(longestIn(field)));
      input.setAttribute("autocomplete", "off");
      if (field.kind === "formula") input.setAttribute("spellcheck", "false");
      return input;
    }
  }
}

/** One input with no label or hint, as HTML. */
export function formInput(config: InputConfig): string {
  const input = createInput(config);
  if (config.ariaLabel) input.setAttribute("aria-label", config.ariaLabel);
  return input.outerHTML;
}

/** A labelled input with its hint, as HTML. */
export function formGroup({
  label,
  hint,
  rootId = "unslotted",
  classes,
  stacked,
  buttons,
  ...config
}: GroupConfig): string {
  const input = createInput(config);
  // Foundry does not say whether it takes a label and a hint as text or as HTML, so they are filled in afterwards.
  const group = foundry.applications.fields.createFormGroup({
    input,
    label: "",
    hint: hint && " ",
    rootId,
    classes,
    stacked,
  });
  group.querySelector("label")?.append(label);
  if (buttons) input.insertAdjacentHTML("afterend", buttons);
  const note = group.querySelector(".hint");
  if (note && hint) {
    Object.assign(note, { id: `${input.id}-hint`, textContent: hint });
    input.setAttribute("aria-describedby", note.id);
  }
  return group.outerHTML;
}
