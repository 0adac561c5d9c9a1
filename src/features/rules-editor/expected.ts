import { note, type Note } from "../../core/model/phrase";
import { longestIn, MOST_ROWS, type Field, type Option } from "../../core/model/option";

/** What one value of a field must be, to finish the sentence "It must be…". */
export function expectedValue(field: Field): Note {
  if ("min" in field) {
    const { min, max, fractions } = field;
    return note(fractions ? "editor.expected.number" : "editor.expected.whole", { min, max });
  }
  if (field.kind === "choice") return note("editor.expected.choice", { values: field.values.join(", ") });
  return note(`editor.expected.${field.kind}`, { most: longestIn(field) });
}

/** What must stand in an option's value, `depth` lists down. */
export function expectedAt({ field, initial }: Option<unknown>, depth: number): Note {
  if (field.kind === "table" && depth < 2) {
    return note("editor.expected.table", { most: MOST_ROWS, length: field.columns.length });
  }
  if (depth > 0 || !Array.isArray(initial)) return expectedValue(field);
  return field.kind === "numbers" && field.anyLength
    ? note("editor.expected.anyList", { most: MOST_ROWS })
    : note("editor.expected.list", { length: initial.length });
}
