/**
 * A piece of JSON as one flat list, for telling later whether it has changed. Every reading of a caster checks every
 * entry, and this is quicker than comparing with a copy, or than making text of it.
 */
export type Snapshot = unknown[];

type Fields = Record<string, unknown>;

/** No JSON holds these. */
const [LIST, RECORD, END] = [Symbol(), Symbol(), Symbol()];

export function snapshotOf(value: unknown): Snapshot {
  if (typeof value !== "object" || !value) return [value];
  if (Array.isArray(value)) return [LIST, ...value.flatMap(snapshotOf), END];
  return [RECORD, ...Object.entries(value).flatMap(([key, field]) => [key, ...snapshotOf(field)]), END];
}

/** Where the value ends in the snapshot, or 0 if it is not what stands at `at`. */
function endOf(value: unknown, snapshot: Snapshot, at: number): number {
  if (typeof value !== "object" || !value) return snapshot[at] === value ? at + 1 : 0;
  const isList = Array.isArray(value);
  if (snapshot[at++] !== (isList ? LIST : RECORD)) return 0;
  if (isList) {
    for (const each of value) if (!(at = endOf(each, snapshot, at))) return 0;
  } else {
    for (const key in value)
      if (snapshot[at] !== key || !(at = endOf((value as Fields)[key], snapshot, at + 1))) return 0;
  }
  return snapshot[at] === END ? at + 1 : 0;
}

/** Keys in another order count as a change. */
export const isUnchanged = (value: unknown, snapshot: Snapshot): boolean => endOf(value, snapshot, 0) > 0;
