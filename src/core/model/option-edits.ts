import { optionSections, type Overrides } from "./house-rules";
import type { Field } from "./option";
import type { Ruleset } from "./ruleset";
import { InvalidData } from "./stored";

/** What an edit of the options goes through before it is stored. */

/** Says whether a formula can be worked out, with or without dice. */
export type FormulaCheck = (formula: string, dice: boolean) => boolean;

/** The place of a bad formula in an option's value: "" for the value itself, ".3" in a list. */
export function badFormulaIn(field: Field, value: unknown, isValid: FormulaCheck): string | undefined {
  if (field.kind !== "formula" && field.kind !== "formulas") return undefined;
  const isBad = (each: unknown) => typeof each === "string" && each !== "" && !isValid(each, field.dice);
  if (!Array.isArray(value)) return isBad(value) ? "" : undefined;
  const index = value.findIndex(isBad);
  return index < 0 ? undefined : `.${index}`;
}

/** Throws `InvalidData` at the first formula that cannot be worked out. */
export function checkFormulas(overrides: Overrides, rulesets: readonly Ruleset[], isValid: FormulaCheck): void {
  for (const [section, set] of Object.entries(optionSections(rulesets))) {
    for (const [name, { field }] of Object.entries(set)) {
      const place = badFormulaIn(field, overrides[section]?.[name], isValid);
      if (place !== undefined) throw new InvalidData(`options.${section}.${name}${place}`);
    }
  }
}

/** Files options given by name alone under their sections. A name that several rulesets have goes to `preferred`. */
export function fileOptions(
  base: Overrides,
  named: Record<string, unknown>,
  rulesets: readonly Ruleset[],
  preferred: string,
): Overrides {
  const sections = optionSections(rulesets);
  const filed = { ...base };
  for (const [name, value] of Object.entries(named)) {
    const section = [preferred, ...Object.keys(sections)].find((id) => Object.hasOwn(sections[id] ?? {}, name));
    if (!section) throw new InvalidData(`options.${name}`);
    const { [name]: _replaced, ...others } = filed[section] ?? {};
    filed[section] = value === null || value === undefined ? others : { ...others, [name]: value };
  }
  return filed;
}
