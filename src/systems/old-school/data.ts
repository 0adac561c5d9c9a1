/** Readers for system data that has no schema. People type numbers as text, and leave blanks. */
import type { EffectChange } from "../adapter";

export const valueAt = (document: object, path: string | undefined): unknown =>
  path ? foundry.utils.getProperty(document, path) : undefined;

export function textAt(document: object, path: string | undefined): string {
  const value = valueAt(document, path);
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}

/** Reads 3, "3", "3rd" and "18/00". Dice and ranges, such as "2d4" or "1-3", are no number. */
export function numberAt(document: object, path: string | undefined): number | undefined {
  const text = textAt(document, path);
  return /^[+-]?\d+(?!\d|d\d|-\d)/.test(text) ? parseFloat(text) : undefined;
}

/** A list that may be stored as an array or as an object with numbered keys. */
export const listAt = (document: object, path: string): object[] =>
  Object.values((valueAt(document, path) ?? {}) as Record<string, object | null>).filter((each) => each !== null);

export const itemsOfType = (actor: Actor, type: string): Item[] => actor.items.filter((item) => item.type === type);

/** Our changes apply after effects that set a base value, as a race does for movement. */
const LATE_PRIORITY = 60;

/** An effect's change to a number. Foundry would join text instead of adding to it, so text is replaced. */
export function changeOf(actor: Actor, key: string, operation: "add" | "multiply", value: number): EffectChange[] {
  if (!key || value === (operation === "add" ? 0 : 1)) return [];
  if (typeof valueAt(actor._source, key) !== "string") return [{ key, operation, value, priority: LATE_PRIORITY }];
  const base = numberAt(actor._source, key);
  if (base === undefined) return [];
  return [{ key, operation: "override", value: String(operation === "add" ? base + value : base * value) }];
}

/** Worlds count movement in different units, so the crawl of severe fatigue, 1 of the usual 12, is a twelfth. */
export const movementShare = (movement: number | "crawl"): number => (movement === "crawl" ? 1 / 12 : movement);
