import { isRecord } from "../core/model/stored";
import { MODULE } from "./runtime";

/** One of our flags as stored. Prepared data would have Active Effects mixed in. */
export function storedFlag(document: { _source: { flags?: unknown } }, name: string): unknown {
  const ours = (document._source.flags as Record<string, unknown> | undefined)?.[MODULE];
  // If our whole scope is damaged, every flag in it reads as damaged.
  return isRecord(ours) ? ours[name] : ours;
}

export const flagPath = (name: string): string => `flags.${MODULE}.${name}`;

/** The published types allow neither dotted paths nor deletions. */
export const update = (document: object, changes: Record<string, unknown>, options?: object): Promise<unknown> =>
  (document as { update(changes: object, options?: object): Promise<unknown> }).update(changes, options);
