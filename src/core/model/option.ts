import * as v from "valibot";
import type { Edition } from "./creature";
import { notArray } from "./stored";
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
  /** `names` are the `@` names that it knows beside the actor's roll data. */
  | { kind: "formula"; dice: boolean; names?: readonly string[] }
  /** With `keys`, the value is an object with those keys in place of a list, and a place may be blank. */
  | { kind: "formulas"; dice: boolean; names?: readonly string[]; index: ListIndex; keys?: readonly string[] }
  | ({ kind: "numbers"; index: ListIndex; anyLength: boolean } & Bounds)
  | ({ kind: "table"; columns: readonly string[] } & Bounds);

export interface Option<T> {
  initial: T;
  /** The default on fifth edition, where it differs. */
  fifthEdition?: T;
  /** Checks a whole value. */
  schema: v.GenericSchema<T>;
  /** Checks what may be stored, where that is more: a list in which `null` inherits a place. */
  overrideSchema?: v.GenericSchema;
  field: Field;
  /** It means nothing on the other edition. */
  only?: Edition;
}

export type OptionSet<Values = Record<string, unknown>> = { [Name in keyof Values]: Option<Values[Name]> };
export type ValuesOf<Set> = { [Name in keyof Set]: Set[Name] extends Option<infer T> ? T : never };

export const LONGEST_TEXT = 200;
const LONGEST_FORMULA = 1000;
export const MOST_ROWS = 100;
/** The largest pool, price or amount restored. */
export const MOST_POINTS = 100_000;

export const longestIn = ({ kind }: Field): number => (kind === "text" ? LONGEST_TEXT : LONGEST_FORMULA);

export const shortText = v.pipe(v.string(), v.maxLength(LONGEST_TEXT));

/** A formula pasted from a page may hold a no-break space or a printed minus or times sign. */
export const plainFormula = (formula: string): string =>
  formula.replace(/\s/g, " ").replace(/[−–]/g, "-").replaceAll("×", "*");

export const formulaText = v.pipe(v.string(), v.maxLength(LONGEST_FORMULA), v.transform(plainFormula));

/** Says whether a formula can be worked out: with dice or without, and with `signed`, below 0 or subtracting dice. */
export type FormulaCheck = (formula: string, dice: boolean, signed?: boolean) => boolean;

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

/** Blank leaves the matter to the ruleset. */
export const formula = (names: readonly string[], dice = false): Option<string> => ({
  initial: "",
  schema: formulaText,
  field: { kind: "formula", dice, names },
});

const numberOrFormula = v.union([
  numberWithin({ min: 0, max: MOST_POINTS, fractions: true }),
  v.pipe(formulaText, v.regex(/\S/)),
]);

const listOf = <T>(place: v.GenericSchema<T>, least: number, most: number) =>
  v.pipe(v.array(place), v.minLength(least), v.maxLength(most));

/** A list that stops short is taken for a slip, unless a `null` shows that it is meant to inherit. */
const partialList = <T>(place: v.GenericSchema<T>, length: number) =>
  v.pipe(
    listOf(v.nullable(place), 1, length),
    v.check((list) => list.length === length || list.includes(null)),
  );

/** Each place holds a number or a formula, dice allowed. */
export const formulas = (
  initial: readonly number[],
  index: ListIndex,
  names: readonly string[],
): Option<(number | string)[]> => ({
  initial: [...initial],
  schema: listOf(numberOrFormula, initial.length, initial.length),
  overrideSchema: partialList(numberOrFormula, initial.length),
  field: { kind: "formulas", dice: true, index, names },
});

/** A number or a formula without dice for each key. Any may be left out. */
export const formulasByKey = <Key extends string>(
  keys: readonly Key[],
  index: ListIndex,
  names: readonly string[],
): Option<Partial<Record<Key, number | string>>> => ({
  initial: {},
  schema: notArray(v.record(v.picklist(keys), numberOrFormula)) as v.GenericSchema<Record<Key, number | string>>,
  overrideSchema: notArray(v.record(v.picklist(keys), v.nullable(numberOrFormula))),
  field: { kind: "formulas", dice: false, index, keys, names },
});

export const numbers = (initial: number[], index: ListIndex, bounds: Bounds, anyLength = false): Option<number[]> => ({
  initial,
  schema: listOf(numberWithin(bounds), anyLength ? 0 : initial.length, anyLength ? MOST_ROWS : initial.length),
  overrideSchema: anyLength
    ? listOf(v.nullable(numberWithin(bounds)), 0, MOST_ROWS)
    : partialList(numberWithin(bounds), initial.length),
  field: { kind: "numbers", index, anyLength, ...bounds },
});

/** Places that inherit are passed over. */
function risesByFirstColumn(rows: readonly (readonly (number | null)[] | null)[]): boolean {
  const firsts = rows.map((row) => row?.[0]).filter((first) => typeof first === "number");
  return firsts.every((first, index) => first > (firsts[index - 1] ?? -Infinity));
}

export const table = (initial: Table, columns: readonly string[], bounds: Bounds): Option<Table> => ({
  initial,
  schema: v.pipe(
    listOf(listOf(numberWithin(bounds), columns.length, columns.length), 1, MOST_ROWS),
    v.check((rows) => risesByFirstColumn(rows)),
  ),
  overrideSchema: v.pipe(
    listOf(v.nullable(listOf(v.nullable(numberWithin(bounds)), columns.length, columns.length)), 1, MOST_ROWS),
    v.check((rows) => risesByFirstColumn(rows)),
  ),
  field: { kind: "table", columns, ...bounds },
});

export const onlyOn = <T>(only: Edition, option: Option<T>): Option<T> => ({ ...option, only });

export const defaultOf = <T>(option: Option<T>, edition: Edition): T =>
  (edition === "5e" ? option.fifthEdition : undefined) ?? option.initial;
