import { memoize } from "es-toolkit";
import type { Phrase } from "../core/model/phrase";

/** Anything that can fill a blank of a string. An array is a list joined by "and". */
export type Words = Phrase | string | number | readonly Words[];

const pluralRules = memoize((lang: string) => new Intl.PluralRules(lang));

// Four digits stay together, as in a year or a pool of 1000.
const numberFormat = memoize(
  (lang: string) => new Intl.NumberFormat(lang, { useGrouping: "min2", signDisplay: "negative" }),
);

/** With a `count`, the string may have a form for each plural category of the language: `one`, `other` and so on. */
function keyFor(code: string, count: unknown): string {
  const key = `UNSLOTTED.${code}`;
  if (typeof count !== "number") return key;
  const category = pluralRules(game.i18n.lang).select(count);
  // A translation's own `other` comes before English's `one`, which Foundry would fall back to.
  const forms = [`${key}.${category}`, `${key}.other`];
  return forms.find((form) => game.i18n.has(form, false)) ?? forms.find((form) => game.i18n.has(form)) ?? key;
}

/** A string of the language file, as plain text. */
export function t(code: string, values?: Record<string, Words>): string {
  if (!values) return game.i18n.localize(`UNSLOTTED.${code}`);
  const blanks = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, localize(value)]));
  return game.i18n.format(keyFor(code, values.count), blanks);
}

/** For people to read: German writes 1,5. An input's value needs `String`. */
export const formatNumber = (value: number): string => numberFormat(game.i18n.lang).format(value);

/** "a, b, and c", "a, b, or c" or "a, b, c", as the language writes it. */
export function list(items: readonly Words[], joiner: "and" | "or" | "commas" = "and"): string {
  const formatter = game.i18n.getListFormatter({ type: joiner === "or" ? "disjunction" : "conjunction" });
  const texts = items.map(localize);
  if (joiner !== "commas") return formatter.format(texts);
  // German ends even a narrow list with "und", so the mark after the first of three items is used throughout.
  return texts.join(formatter.formatToParts(["a", "b", "c"])[1]?.value ?? ", ");
}

export function localize(words: Words): string {
  if (typeof words === "string") return words;
  if (typeof words === "number") return formatNumber(words);
  return "code" in words ? t(words.code, words.values) : list(words);
}

/** For a phrase that starts a line. */
export const capitalised = (words: Words): string =>
  localize(words).replace(/^./u, (first) => first.toLocaleUpperCase(game.i18n.lang));

/** For notifications and dialogs, which take HTML. */
export const escaped = (words: Words): string => foundry.utils.escapeHTML(localize(words));
