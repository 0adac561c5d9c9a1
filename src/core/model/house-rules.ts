import { mapValues, memoize, omit } from "es-toolkit";
import * as v from "valibot";
import { checkStructure, customRulesSchema, type CustomRule } from "../custom-rules/schema";
import { checkRuleFormulas } from "../custom-rules/validate";
import { commonOptions, type CommonOptions } from "./common-options";
import type { Edition } from "./creature";
import { defaultOf, shortText, type Field, type FormulaCheck, type OptionSet } from "./option";
import { overridden } from "./overrides";
import type { Ruleset } from "./ruleset";
import { InvalidData, isRecord, notArray, openStored, parseStored, wholeNumber } from "./stored";

export type { FormulaCheck };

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
  /** By class id. They beat the world's options, and an actor's beat them. */
  classOptions?: Partial<Record<string, Overrides>>;
  customRules?: CustomRule[];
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

/** Common options that format 1 kept in one ruleset's section. */
const MOVED_TO_COMMON = { tide: "mana-check", castingRanks: "spell-points" };

const withMovedOptions = (stored: unknown): unknown =>
  Object.entries(MOVED_TO_COMMON).reduce((overrides, [name, from]) => {
    if (!isRecord(overrides)) return overrides;
    const { [from]: section, [COMMON]: common = {} } = overrides;
    if (!isRecord(section) || !isRecord(common) || !(name in section)) return overrides;
    return { ...overrides, [from]: omit(section, [name]), [COMMON]: { ...common, [name]: section[name] } };
  }, stored);

function buildReaders(rulesets: readonly Ruleset[], edition: Edition) {
  const ids = [...new Set([SLOTS, ...rulesets.map(({ id }) => id)])];
  const section = (set: OptionSet) =>
    v.optional(
      notArray(v.strictObject(mapValues(set, ({ schema, overrideSchema = schema }) => v.optional(overrideSchema)))),
    );
  const sections = notArray(v.strictObject(mapValues(optionSections(rulesets), section)));
  const options = v.optional(v.pipe(v.unknown(), v.transform(withMovedOptions), sections), () => ({}));
  const classId = v.pipe(shortText, v.trim(), v.toLowerCase());
  const rules = v.strictObject({
    ruleset: v.optional(v.picklist(ids), defaultRuleset(edition)),
    classes: v.optional(notArray(v.record(classId, v.picklist(ids))), () => ({})),
    options,
    classOptions: v.optional(notArray(v.record(classId, options))),
    customRules: v.optional(customRulesSchema),
  });
  const profile = v.strictObject({
    ruleset: v.optional(v.picklist(["", ...ids]), ""),
    options,
    school: v.optional(shortText),
    opposedSchools: v.optional(shortText, ""),
    castingSlots: v.optional(wholeNumber, 0),
  });
  return {
    readRules: (raw: unknown): HouseRules => {
      const read = parseStored(rules, openStored(raw, "rules"), "rules");
      checkStructure(read.customRules ?? [], "rules.customRules");
      return read;
    },
    readProfile: (raw: unknown): Profile => parseStored(profile, openStored(raw, "profile"), "profile"),
  };
}

/** Kept, since their schemas take milliseconds to build. */
const readersOf = memoize((rulesets: readonly Ruleset[]) =>
  memoize((edition: Edition) => buildReaders(rulesets, edition)),
);

/** Readers of stored rules. Each throws `InvalidData`, naming the field. */
export const rulesReaders = (rulesets: readonly Ruleset[], edition: Edition) => readersOf(rulesets)(edition);

const defaultsOn = (edition: Edition) =>
  memoize((set: OptionSet): Record<string, unknown> => ({
    ...mapValues<OptionSet, string, unknown>({ ...commonOptions, ...set }, (each) => defaultOf(each, edition)),
  }));

/** Kept, since every read of a caster asks several times. */
const DEFAULTS = { adnd: defaultsOn("adnd"), "5e": defaultsOn("5e") };

/** The values in force: the defaults, then each layer of overrides in turn. */
export function resolveOptions<Options>(
  ruleset: { id: string; options: OptionSet<Options> } | undefined,
  edition: Edition,
  ...layers: Overrides[]
): CommonOptions & Options {
  const set = (ruleset?.options ?? commonOptions) as OptionSet;
  let values = DEFAULTS[edition](set);
  for (const section of layers.flatMap((layer) => [layer[COMMON], ruleset && layer[ruleset.id]])) {
    if (section) values = { ...values, ...mapValues(section, (value, name) => overridden(values[name], value)) };
  }
  return values as CommonOptions & Options;
}

/** The place of a bad formula in an option's value: "" for the value itself, ".3" in a list. */
export function badFormulaIn(field: Field, value: unknown, isValid: FormulaCheck): string | undefined {
  if (field.kind !== "formula" && field.kind !== "formulas") return undefined;
  const isBad = (each: unknown) => typeof each === "string" && each !== "" && !isValid(each, field.dice);
  if (typeof value !== "object" || !value) return isBad(value) ? "" : undefined;
  const [place] = Object.entries(value).find(([, each]) => isBad(each)) ?? [];
  return place && `.${place}`;
}

/** Throws `InvalidData` at the first formula that cannot be worked out. */
export function checkFormulas(
  overrides: Overrides,
  rulesets: readonly Ruleset[],
  isValid: FormulaCheck,
  where = "options",
): void {
  for (const [section, set] of Object.entries(optionSections(rulesets))) {
    for (const [name, { field }] of Object.entries(set)) {
      const place = badFormulaIn(field, overrides[section]?.[name], isValid);
      if (place !== undefined) throw new InvalidData(`${where}.${section}.${name}${place}`);
    }
  }
}

/** Throws `InvalidData` at the first formula that cannot be worked out, in any option or custom rule. */
export function checkHouseRules(rules: HouseRules, rulesets: readonly Ruleset[], isValid: FormulaCheck): void {
  checkFormulas(rules.options, rulesets, isValid);
  for (const [id, overrides = {}] of Object.entries(rules.classOptions ?? {})) {
    checkFormulas(overrides, rulesets, isValid, `classOptions.${id}`);
  }
  checkRuleFormulas(rules.customRules ?? [], isValid);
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
