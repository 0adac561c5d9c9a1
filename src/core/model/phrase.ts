import * as v from "valibot";

/** A sentence not yet put into words: a key of the language file, and what fills its blanks. */
export interface Phrase {
  code: string;
  values?: Record<string, string | number | Phrase>;
}

export const phrase = (code: string, values?: Phrase["values"]): Phrase => (values ? { code, values } : { code });

export const phraseSchema: v.GenericSchema<Phrase> = v.object({
  code: v.string(),
  values: v.optional(v.record(v.string(), v.union([v.string(), v.number(), v.lazy(() => phraseSchema)]))),
});

/** One labelled line of a dialog or of the tab. */
export interface Fact {
  label: Phrase | string;
  value: Phrase | string | number;
}

export const fact = (name: string, value: Fact["value"]): Fact => ({ label: phrase(`fact.${name}`), value });

export interface Refused {
  refusal: Phrase;
}

export const refuse = (reason: string, values?: Phrase["values"]): Refused => ({
  refusal: phrase(`refusal.${reason}`, values),
});

export const percent = (chance: number): number => Math.round(chance * 100);

export const signed = (amount: number): string => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** Lets a list literal hold conditional members. */
export const compact = <T>(items: (T | false | undefined | null | 0 | "")[]): T[] => items.filter(Boolean) as T[];
