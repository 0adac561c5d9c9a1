import * as v from "valibot";
import type { Edition } from "./creature";
import type { Table } from "./tables";

export interface Bounds {
  min: number;
  max: number;
  /** Whole numbers only, unless this is set. */
  fractions?: boolean;
}

/** What a list's places stand for, and so how an editor heads them. */
export type ListIndex = { counts: "spellLevel" | "casterLevel"; first: number } | { names: readonly string[] };

/** How a generic editor draws an option. */
export type Field =
  | { kind: "flag" }
  | { kind: "text" }
  | { kind: "choice"; values: readonly string[] }
  | ({ kind: "number" } & Bounds)
  | { kind: "formula"; dice: boolean }
  | { kind: "formulas"; dice: boolean; index: ListIndex }
  | ({ kind: "numbers"; index: ListIndex; anyLength: boolean } & Bounds)
  | ({ kind: "table"; columns: readonly string[] } & Bounds);

export interface Option<T> {
  initial: T;
  /** The default on fifth edition, where it differs. */
  fifthEdition?: T;
  schema: v.GenericSchema<T>;
  field: Field;
}

export type OptionSet<Values = Record<string, unknown>> = { [Name in keyof Values]: Option<Values[Name]> };
export type ValuesOf<Set> = { [Name in keyof Set]: Set[Name] extends Option<infer T> ? T : never };

export const LONGEST_TEXT = 200;
const LONGEST_FORMULA = 1000;
export const MOST_ROWS = 100;

export const longestIn = ({ kind }: Field): number => (kind === "text" ? LONGEST_TEXT : LONGEST_FORMULA);

export const shortText = v.pipe(v.string(), v.maxLength(LONGEST_TEXT));

const formulaText = v.pipe(v.string(), v.maxLength(LONGEST_FORMULA));

const numberWithin = ({ min, max, fractions }: Bounds) =>
  v.pipe(
    v.number(),
    v.check((value) => value >= min && value <= max && (fractions ?? Number.isInteger(value))),
  );

export const boolean = (initial: boolean): Option<boolean> => ({
  initial,
  schema: v.boolean(),
  field: { kind: "flag" },
});

export const text = (): Option<string> => ({ initial: "", schema: shortText, field: { kind: "text" } });

/** The first value is the default. */
export const choice = <const T extends string>(...values: [T, ...T[]]): Option<T> => ({
  initial: values[0],
  schema: v.picklist(values),
  field: { kind: "choice", values },
});

export const number = (initial: number, min: number, max: number, fractions?: true): Option<number> => ({
  initial,
  schema: numberWithin({ min, max, fractions }),
  field: { kind: "number", min, max, fractions },
});

/** A formula without dice. Blank leaves the matter to the ruleset. */
export const formula = (): Option<string> => ({
  initial: "",
  schema: formulaText,
  field: { kind: "formula", dice: false },
});

/** Each place holds a number or a formula, dice allowed. */
export const formulas = (initial: readonly number[], index: ListIndex): Option<(number | string)[]> => ({
  initial: [...initial],
  schema: v.pipe(
    v.array(v.union([numberWithin({ min: 0, max: 100_000, fractions: true }), v.pipe(formulaText, v.regex(/\S/))])),
    v.length(initial.length),
  ),
  field: { kind: "formulas", dice: true, index },
});

export const numbers = (initial: number[], index: ListIndex, bounds: Bounds, anyLength = false): Option<number[]> => ({
  initial,
  schema: v.pipe(
    v.array(numberWithin(bounds)),
    v.check((list) => (anyLength ? list.length <= MOST_ROWS : list.length === initial.length)),
  ),
  field: { kind: "numbers", index, anyLength, ...bounds },
});

const risesByFirstColumn = (rows: Table): boolean =>
  rows.every(([from = 0], index) => index === 0 || from > (rows[index - 1]?.[0] ?? 0));

export const table = (initial: Table, columns: readonly string[], bounds: Bounds): Option<Table> => ({
  initial,
  schema: v.pipe(
    v.array(v.pipe(v.array(numberWithin(bounds)), v.length(columns.length))),
    v.check((rows) => rows.length > 0 && rows.length <= MOST_ROWS && risesByFirstColumn(rows)),
  ),
  field: { kind: "table", columns, ...bounds },
});

export const defaultOf = <T>(option: Option<T>, edition: Edition): T =>
  (edition === "5e" ? option.fifthEdition : undefined) ?? option.initial;
