import * as v from "valibot";

/** A sentence not yet put into words: a key of the language file, and what fills its blanks. */
export interface Note {
  code: string;
  values?: Record<string, string | number | Note>;
}

export const note = (code: string, values?: Note["values"]): Note => (values ? { code, values } : { code });

export const noteSchema: v.GenericSchema<Note> = v.object({
  code: v.string(),
  values: v.optional(v.record(v.string(), v.union([v.string(), v.number(), v.lazy(() => noteSchema)]))),
});

/** One labelled line of a dialog or of the tab. */
export interface Fact {
  label: Note | string;
  value: Note | string | number;
}

export const fact = (name: string, value: Fact["value"]): Fact => ({ label: note(`fact.${name}`), value });

export interface Refused {
  refusal: Note;
}

export const refuse = (reason: string, values?: Note["values"]): Refused => ({
  refusal: note(`refusal.${reason}`, values),
});

export const percent = (chance: number): number => Math.round(chance * 100);

export const signed = (amount: number): string => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** Lets a list literal hold conditional members. */
export const present = <T>(items: (T | false | undefined | null | 0 | "")[]): T[] => items.filter(Boolean) as T[];
