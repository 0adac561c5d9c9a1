import type { Phrase } from "../core/model/phrase";

let plurals: Intl.PluralRules | undefined;

/** With a `count`, the string may have a form for each plural category of the language: `one`, `other` and so on. */
function keyFor(code: string, count: unknown): string {
  const key = `UNSLOTTED.${code}`;
  if (typeof count !== "number") return key;
  plurals ??= new Intl.PluralRules(game.i18n.lang);
  return [`${key}.${plurals.select(count)}`, `${key}.other`].find((form) => game.i18n.has(form)) ?? key;
}

/** A string of the language file, as plain text. */
export function t(code: string, values?: Phrase["values"]): string {
  if (!values) return game.i18n.localize(`UNSLOTTED.${code}`);
  const words = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, localize(value)]));
  return game.i18n.format(keyFor(code, values.count), words);
}

export const localize = (words: Phrase | string | number): string =>
  typeof words === "object" ? t(words.code, words.values) : String(words);

/** For a phrase that starts a line. */
export const capitalised = (words: Phrase | string | number): string =>
  localize(words).replace(/^./u, (first) => first.toLocaleUpperCase());

/** Notifications are HTML, and names are not. */
export const escaped = (words: Phrase | string): string => foundry.utils.escapeHTML(localize(words));
