import * as v from "valibot";
import type strings from "../../../lang/en.json";

/** A sentence not yet put into words: a key of the language file, and what fills its blanks. */
export interface Phrase {
  code: string;
  values?: Record<string, Blank | Blank[]>;
}

/** What fills one blank of a sentence. A list is joined by "and". */
type Blank = string | number | Phrase;

export const phrase = (code: string, values?: Phrase["values"]): Phrase => (values ? { code, values } : { code });

const blank: v.GenericSchema<Blank> = v.union([v.string(), v.number(), v.lazy(() => phraseSchema)]);

export const phraseSchema: v.GenericSchema<Phrase> = v.object({
  code: v.string(),
  values: v.optional(v.record(v.string(), v.union([blank, v.array(blank)]))),
});

/** One labelled line of a dialog or of the tab. */
export interface Fact {
  label: Phrase | string;
  value: Phrase | string | number;
}

export const fact = (name: string, value: Fact["value"]): Fact => ({ label: phrase(`fact.${name}`), value });

/** Nothing was done, and why. */
export interface Refused {
  refusal: Phrase;
  /** The user knows why already, as after declining a risk. */
  silent?: boolean;
}

export type RefusalCode = keyof typeof strings.UNSLOTTED.refusal;

export const refuse = (reason: RefusalCode, values?: Phrase["values"]): Refused => ({
  refusal: phrase(`refusal.${reason}`, values),
});

export const CANCELLED: Refused = { ...refuse("calledOff"), silent: true };

export const percent = (chance: number): number => Math.round(chance * 100);

/** A chance that is not certain must not round to certainty. */
export const chancePercent = (chance: number): number =>
  chance > 1e-9 && chance < 1 - 1e-9 ? Math.min(99, Math.max(1, percent(chance))) : percent(chance);

export const signed = (amount: number): string => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** Lets a list literal hold conditional members. */
export const compact = <T>(items: (T | false | undefined | null | 0 | "")[]): T[] => items.filter(Boolean) as T[];
