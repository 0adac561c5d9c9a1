import * as v from "valibot";
import { commonOptions, type CommonOptions } from "./common-options";
import type { Edition } from "./creature";
import type { Field } from "./option";
import { defaultOf, shortText, type Option, type OptionSet } from "./option";
import type { Ruleset } from "./ruleset";
import { InvalidData, notArray, openStored, parseStored, wholeNumber } from "./stored";

/** Stands where a ruleset's id would, for those who keep their slots. */
export const SLOTS = "slots";
/** The section of the options that hold under every ruleset. */
export const COMMON = "common";

/** Only the values that differ from those inherited, by section: `COMMON` or a ruleset's id. */
export type Overrides = Partial<Record<string, Record<string, unknown>>>;

/** The world's rules. */
export interface HouseRules {
  ruleset: string;
  /** A ruleset, or `SLOTS`, by class id. */
  classes: Partial<Record<string, string>>;
  options: Overrides;
}

/** One actor's own settings. */
export interface Profile {
  /** Blank follows the class and the world. */
  ruleset: string;
  options: Overrides;
  /** The specialist's school. Missing follows the system, and blank is none. */
  school?: string;
  opposedSchools: string;
  /** Non-weapon proficiency slots given to casting specialisation. */
  castingSlots: number;
}

export const defaultRuleset = (edition: Edition): string => (edition === "5e" ? "mana-check" : "mana");

export const optionSections = (rulesets: readonly Ruleset[]): Record<string, OptionSet> => ({
  [COMMON]: commonOptions,
  ...Object.fromEntries(rulesets.map(({ id, options }) => [id, options])),
});

const mapValues = <From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

/** Readers of stored rules. Each throws `InvalidData`, naming the field. */
export function rulesReaders(rulesets: readonly Ruleset[], edition: Edition) {
  const ids = [SLOTS, ...rulesets.map(({ id }) => id)];
  const section = (set: OptionSet) =>
    v.optional(notArray(v.strictObject(mapValues(set, ({ schema }) => v.optional(schema)))));
  const options = v.optional(notArray(v.strictObject(mapValues(optionSections(rulesets), section))), () => ({}));
  const rules = v.strictObject({
    ruleset: v.optional(v.picklist(ids), defaultRuleset(edition)),
    classes: v.optional(notArray(v.record(v.pipe(shortText, v.trim(), v.toLowerCase()), v.picklist(ids))), () => ({})),
    options,
  });
  const profile = v.strictObject({
    ruleset: v.optional(v.picklist(["", ...ids]), ""),
    options,
    school: v.optional(shortText),
    opposedSchools: v.optional(shortText, ""),
    castingSlots: v.optional(wholeNumber, 0),
  });
  return {
    readRules: (raw: unknown): HouseRules => parseStored(rules, openStored(raw, "rules"), "rules"),
    readProfile: (raw: unknown): Profile => parseStored(profile, openStored(raw, "profile"), "profile"),
  };
}

const defaults = new WeakMap<OptionSet, Partial<Record<Edition, Record<string, unknown>>>>();

/** Kept, since every reading of a caster asks several times. */
function defaultsOf(set: OptionSet, edition: Edition): Record<string, unknown> {
  const known = defaults.get(set) ?? {};
  defaults.set(set, known);
  return (known[edition] ??= mapValues<Option<unknown>, unknown>({ ...commonOptions, ...set }, (each) =>
    defaultOf(each, edition),
  ));
}

/** The values in force: the defaults, then each layer of overrides in turn. */
export function resolveOptions<Options>(
  ruleset: { id: string; options: OptionSet<Options> } | undefined,
  edition: Edition,
  ...layers: Overrides[]
): CommonOptions & Options {
  const set = (ruleset?.options ?? commonOptions) as OptionSet;
  const values = { ...defaultsOf(set, edition) };
  for (const layer of layers) Object.assign(values, layer[COMMON], ruleset && layer[ruleset.id]);
  return values as CommonOptions & Options;
}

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
