/** Three-way merges: `mine` and `theirs` are both edits of `base`. Where they clash, mine wins. */
import { union } from "es-toolkit";
import { isRecord, sameData } from "../../core/model/stored";

export type Merge<T = unknown> = (base: T, mine: T, theirs: T) => T;

/** Calls `whenBothChanged` only if it must. */
export function merge<T>(base: T, mine: T, theirs: T, whenBothChanged?: Merge<T>): T {
  if (sameData(mine, base)) return theirs;
  if (sameData(theirs, base) || sameData(theirs, mine) || !whenBothChanged) return mine;
  return whenBothChanged(base, mine, theirs);
}

export const own = (record: unknown, key: string): unknown =>
  isRecord(record) && Object.hasOwn(record, key) ? record[key] : undefined;

/** Key by key. Anything that is not an object counts as an empty one. */
export function mergeRecords(base: unknown, mine: unknown, theirs: unknown, mergeKey?: (key: string) => Merge) {
  const keysOf = (record: unknown) => (isRecord(record) ? Object.keys(record) : []);
  const entries = union(keysOf(mine), keysOf(theirs)).map(
    (key) => [key, merge(own(base, key), own(mine, key), own(theirs, key), mergeKey?.(key))] as const,
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const isList = (value: unknown): value is unknown[] => Array.isArray(value);

/** Whole values of one option, cell by cell. */
export function mergeCells(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isRecord(mine)) return mergeRecords(base, mine, theirs);
  if (!isList(base) || !isList(mine) || !isList(theirs)) return mine;
  // Once a table has gained or lost a row, its rows are known by their first cell and not by their position.
  const moved = mine.length !== base.length || theirs.length !== base.length;
  const byKey = (list: unknown[]) =>
    Object.fromEntries(list.map((each, index) => [String(moved && isList(each) ? each[0] : index), each]));
  return Object.entries(mergeRecords(byKey(base), byKey(mine), byKey(theirs), () => mergeCells))
    .sort(([a], [b]) => Number(a) - Number(b))
    .map(([, each]) => each);
}
