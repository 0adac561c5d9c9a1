import * as v from "valibot";

/** The number on everything that the module stores: flags, settings and exported house rules. */
export const FORMAT = 2;

/** Older data is upgraded as it is read: a ledger in ledger/format-1.ts, and house rules in their reader. */
const READABLE_FORMATS: unknown[] = [1, FORMAT];

export const nonNegative = v.pipe(v.number(), v.finite(), v.minValue(0));
export const wholeNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const finite = v.pipe(v.number(), v.finite());

/** The parsed shape of an object with these fields. */
export type Shape<Fields extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Fields, undefined>>;

/** A record in which every field is optional, as a change is. */
export const optionalFields = <Fields extends v.ObjectEntries>(fields: Fields) => v.partial(v.object(fields)).entries;

/** Stored data that cannot be used, and where the fault lies. */
export class InvalidData extends Error {
  constructor(
    readonly path: string,
    readonly newer = false,
  ) {
    super(`Unreadable data at ${path}`);
  }
}

/** Returns `InvalidData` in place of throwing it. Any other error is a bug, and is thrown. */
export function readOrError<T>(read: () => T): T | InvalidData {
  try {
    return read();
  } catch (error) {
    if (error instanceof InvalidData) return error;
    throw error;
  }
}

export function tryRead<T>(read: () => T): T | undefined {
  const result = readOrError(read);
  return result instanceof InvalidData ? undefined : result;
}

/** Parses stored data, or throws `InvalidData` naming the field. */
export function parseStored<T>(schema: v.GenericSchema<unknown, T>, raw: unknown, where: string): T {
  const parsed = v.safeParse(schema, raw, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const path = v.getDotPath(parsed.issues[0]);
  throw new InvalidData(path ? `${where}.${path}` : where);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Valibot's objects and records take a list too, and would read it by its indexes. */
export const notArray = <Output>(schema: v.GenericSchema<unknown, Output>): v.GenericSchema<unknown, Output> =>
  v.pipe(
    v.unknown(),
    v.check((value: unknown) => isRecord(value), "Expected an object"),
    schema,
  );

/** Checks the format before anything else, since a newer one may differ in every field. */
export function openStored(raw: unknown, where: string): Record<string, unknown> {
  if (raw === undefined) return {};
  if (!isRecord(raw)) throw new InvalidData(where);
  const { format = FORMAT, ...fields } = raw;
  if (!READABLE_FORMATS.includes(format))
    throw new InvalidData(`${where}.format`, typeof format === "number" && format > FORMAT);
  return fields;
}

/** Whether two pieces of JSON are equal, whatever the order of their keys. `undefined` counts as absent. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!sameData(a[index], b[index])) return false;
    return true;
  }
  const left = a as Record<string, unknown>;
  const right = b as Record<string, unknown>;
  let unmatched = 0;
  for (const key in left) {
    const value = left[key];
    if (value !== right[key] && !sameData(value, right[key])) return false;
    if (value !== undefined) unmatched++;
  }
  for (const key in right) if (right[key] !== undefined) unmatched--;
  return unmatched === 0;
}
