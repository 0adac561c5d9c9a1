/** Readers for data that has no schema, such as another module's. People type numbers as text, and leave blanks. */

export const valueAt = (data: unknown, path: string | undefined): unknown =>
  path && typeof data === "object" && data ? foundry.utils.getProperty(data, path) : undefined;

/** Blank for anything but text or a number. */
export const textOf = (value: unknown): string =>
  typeof value === "string" || typeof value === "number" ? String(value).replace(/\s+/g, " ").trim() : "";

export const textAt = (data: unknown, path: string | undefined): string => textOf(valueAt(data, path));

/** Reads 3, "3", "3rd" and "18/00". Dice and ranges, such as "2d4" or "1-3", are no number. */
export function numberAt(data: unknown, path: string | undefined): number | undefined {
  const text = textAt(data, path);
  return /^[+-]?\d+(?!\d|d\d|-\d)/.test(text) ? parseFloat(text) : undefined;
}

/** A list that may be stored as an array or as an object with numbered keys. */
export function listAt(data: unknown, path: string): unknown[] {
  const list = valueAt(data, path);
  return typeof list === "object" && list ? Object.values(list).filter((each) => each !== null) : [];
}
