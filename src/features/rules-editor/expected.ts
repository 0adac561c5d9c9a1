import { longestIn, MOST_ROWS, type Field, type Option } from "../../core/model/option";
import { phrase, type Phrase } from "../../core/model/phrase";

/** What one value of a field must be, to finish the sentence "It must be…". */
export function expectedValue(field: Field): Phrase {
  if ("min" in field) {
    const { min, max, fractions } = field;
    return phrase(fractions ? "editor.expected.number" : "editor.expected.whole", { min, max });
  }
  if (field.kind === "choice") return phrase("editor.expected.choice", { values: [...field.values] });
  if ("keys" in field && field.keys) return phrase("editor.expected.formula");
  if (field.kind === "formula" && field.dice) return phrase("editor.expected.diceFormula");
  return phrase(`editor.expected.${field.kind}`, { most: longestIn(field) });
}

/** What must stand in an option's value, `depth` lists down. */
export function expectedAt({ field, initial }: Option<unknown>, depth: number): Phrase {
  if (field.kind === "table" && depth < 2) {
    return phrase("editor.expected.table", { most: MOST_ROWS, length: field.columns.length });
  }
  if (depth === 0 && "keys" in field && field.keys) return phrase("editor.expected.keys", { keys: [...field.keys] });
  if (depth > 0 || !Array.isArray(initial)) return expectedValue(field);
  return field.kind === "numbers" && field.anyLength
    ? phrase("editor.expected.anyList", { most: MOST_ROWS })
    : phrase("editor.expected.list", { length: initial.length });
}
