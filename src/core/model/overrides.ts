import { isEqual, mapValues } from "es-toolkit";
import { isRecord } from "./stored";

/**
 * Lists are overridden place by place. A list with a `null` anywhere in it changes only the places that it fills. One
 * with none replaces the whole, which is how a table gains or loses rows.
 */

const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const inherits = (value: unknown): boolean => value === null || (isList(value) && value.some(inherits));

/** The value in force, given what is inherited and what overrides it. A place that neither fills is `undefined`. */
export function overridden(inherited: unknown, override: unknown): unknown {
  if (override === null || override === undefined) return inherited;
  if (isRecord(override)) {
    return mapValues(override, (value, key) => value ?? (isRecord(inherited) ? inherited[key] : undefined));
  }
  if (!isList(override) || !inherits(override)) return override;
  const base = isList(inherited) ? inherited : [];
  const length = Math.max(base.length, override.length);
  const places = Array.from({ length }, (_, index) => overridden(base[index], override[index]));
  if (!places.some(isList)) return places.slice(0, places.findLastIndex((place) => place !== undefined) + 1);
  // A row that inherits from one since deleted goes with it.
  return places.filter((row) => isList(row) && !row.includes(undefined));
}

/** The least that must be stored to make `inherited` into `wanted`. Nothing if they are the same. */
export function overrideFor(inherited: unknown, wanted: unknown): unknown {
  if (isEqual(inherited, wanted)) return undefined;
  if (isRecord(inherited) && isRecord(wanted)) {
    return mapValues(wanted, (value, key) => overrideFor(inherited[key], value) ?? null);
  }
  if (!isList(inherited) || !isList(wanted) || wanted.length < inherited.length) return wanted;
  return wanted.map((place, index) => overrideFor(inherited[index], place) ?? null);
}
