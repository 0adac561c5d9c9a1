import { clamp } from "es-toolkit";

export type Row = readonly number[];

/** Each row holds from the value in its first column up to the next row's. */
export type Table = readonly Row[];

/** The cells, without the first, of the row that covers `value`. Below the first row there are none. */
export const rowFor = (table: Table, value: number): Row =>
  table.findLast(([from = 0]) => from <= value)?.slice(1) ?? [];

export const cellFor = (table: Table, value: number): number => rowFor(table, value)[0] ?? 0;

/** Both ends are included. */
export const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);

export { clamp, sum } from "es-toolkit";

export const TOP_SPELL_LEVEL = 9;

/** Writes a class table compactly: one word per caster level, one digit per spell level. */
const slotTable = (rows: string): Table =>
  rows.split(" ").map((digits, index) => [index + 1, ...Array.from(digits.padEnd(TOP_SPELL_LEVEL, "0"), Number)]);

/** As Yarivandel prints it: rows 13 and 14 differ from the Player's Handbook. */
export const WIZARD_SLOTS = slotTable(
  "1 2 21 32 421 422 4321 4332 43321 44322 44433 444441 554442 5555421 5555521 55555321 55555332 555553321 555553331 555554332",
);

export const PRIEST_SLOTS = slotTable(
  "1 2 21 32 331 332 3321 3332 44321 44332 544321 655322 666422 6665321 6666421 7776431 7777532 8888642 9988642 9998752",
);

export const FIFTH_EDITION_SLOTS = slotTable(
  "2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111 433321111 433331111 433332111 433332211",
);

/** The chance that one die shows `needed` or more. */
export const chanceToRoll = (needed: number, faces: number): number => clamp((faces + 1 - needed) / faces, 0, 1);
