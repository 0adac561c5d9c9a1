/**
 * Classes, schools and casting times are free text on AD&D-style systems, and are read in English. A GM teaches the
 * world a word in another language by giving the English word that it stands for.
 */
import * as v from "valibot";
import { shortText } from "../model/option";
import { SCHOOLS } from "../model/school";
import { openStored, parseStored } from "../model/stored";

/** What each kind of word can stand for. A class that stands for a school is that school's specialist. */
export const MEANINGS = {
  class: ["mage", "cleric", "fighter", "thief", "elf", "paladin", "ranger", "bard", ...SCHOOLS],
  school: SCHOOLS,
  time: ["segment", "round", "minute", "turn", "hour", "day"],
  prepared: ["prepared", "unprepared"],
} as const;

export type WordKind = keyof typeof MEANINGS;
export const WORD_KINDS = Object.keys(MEANINGS) as WordKind[];

export const MOST_WORDS = 1000;

const wordSchema = v.pipe(
  v.object({ kind: v.picklist(WORD_KINDS), word: shortText, meaning: v.string() }),
  v.check(({ kind, meaning }) => MEANINGS[kind].some((each) => each === meaning)),
);
const schema = v.object({ words: v.optional(v.pipe(v.array(wordSchema), v.maxLength(MOST_WORDS)), () => []) });

export type TaughtWord = v.InferOutput<typeof wordSchema>;

/** Throws `InvalidData`. */
export const readWords = (raw: unknown): TaughtWord[] => parseStored(schema, openStored(raw, "words"), "words").words;

/** Equal for spellings that differ only in case, spacing, character width or a final full stop. */
export const wordKey = (text: string): string =>
  text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim().replace(/\.$/, "");

/** "Beschwörung/Herbeirufung" names two schools. */
export const splitSchools = (text: string): string[] =>
  text
    .split(/[/,;&()+、・／]/)
    .map((part) => part.trim())
    .filter(Boolean);

/** "2 Runden" has the amount "2" and the unit "runden". */
export function splitTime(text: string): { amount: string; unit: string } {
  const [, amount = "", unit = ""] = /^([\d/⁄]*) ?(.*)$/.exec(wordKey(text)) ?? [];
  return { amount: amount.replace("⁄", "/"), unit };
}

const PREPARED = /^(true|yes|y|x|on|always|ready|prepared|memori[sz]ed|attuned|[1-9]\d*)$/;

/** Puts a world's taught words into English. Any other text is left as it is. */
export class Dictionary {
  readonly #meanings: Map<string, string>;

  constructor(words: readonly TaughtWord[] = []) {
    this.#meanings = new Map(words.map(({ kind, word, meaning }) => [`${kind} ${wordKey(word)}`, meaning]));
  }

  meaningOf(kind: WordKind, word: string): string | undefined {
    return this.#meanings.size > 0 ? this.#meanings.get(`${kind} ${wordKey(word)}`) : undefined;
  }

  className(name: string): string {
    const meaning = this.meaningOf("class", name);
    return SCHOOLS.some((school) => school === meaning) ? `${String(meaning)} mage` : (meaning ?? name);
  }

  /** Keeps the original too, so that a specialist's school may be typed in either language. */
  schools(text: string): string {
    if (this.#meanings.size === 0) return text;
    const parts = splitSchools(text);
    return [...parts, ...parts.flatMap((part) => this.meaningOf("school", part) ?? [])].join(" / ");
  }

  time(text: string): string {
    if (this.#meanings.size === 0) return text;
    const { amount, unit } = splitTime(text);
    const meaning = this.meaningOf("time", unit);
    return meaning ? `${amount} ${meaning}`.trim() : text;
  }

  /** Systems mark a prepared spell with a tick, a count or a word. An unknown word never lowers a price. */
  isPrepared(value: string): boolean {
    return PREPARED.test(this.meaningOf("prepared", value) ?? wordKey(value));
  }
}
