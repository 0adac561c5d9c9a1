/** Finds the free text in a world that the rules have to understand. */
import { uniqBy } from "es-toolkit";
import { knownClass } from "../../../core/adnd/classes";
import { Dictionary, splitSchools, splitTime, wordKey, type WordKind } from "../../../core/adnd/words";
import { readTime } from "../../../core/model/casting-time";
import { LONGEST_TEXT } from "../../../core/model/option";
import { readSchools, SCHOOLS } from "../../../core/model/school";
import { spellNotes } from "../../../foundry/spell-notes";
import { actorClasses } from "../read";
import type { OldSchoolSystem } from "../system";

export interface FoundWord {
  kind: WordKind;
  word: string;
}

export const keyOf = ({ kind, word }: FoundWord): string => `${kind} ${wordKey(word)}`;

const IS_ENGLISH: Record<WordKind, (word: string) => boolean> = {
  class: (word) => knownClass(word) !== undefined,
  school: (word) => SCHOOLS.some((school) => readSchools(word).includes(school)),
  time: (word) => readTime(word, "segments") !== undefined,
  prepared: (word) => /^(false|no|unprepared|\d+)$/i.test(word) || new Dictionary().isPrepared(word),
};

/** Whether a word is understood without being taught. */
export const isEnglish = ({ kind, word }: FoundWord): boolean => IS_ENGLISH[kind](word);

/** Each word once, in the spelling that is met first. */
export function wordsInWorld(system: OldSchoolSystem): FoundWord[] {
  const found = {
    class: new Set<string>(),
    school: new Set<string>(),
    time: new Set<string>(),
    prepared: new Set<string>(),
  };
  for (const actor of game.actors.filter((each) => system.paths(each) !== undefined)) {
    for (const { name } of actorClasses(system, actor)) found.class.add(name);
    const readSpell = system.spellReader(actor);
    for (const item of system.spells(actor)) {
      const { list, school = "", time = "" } = { ...readSpell(item), ...spellNotes(item) };
      found.class.add(list);
      found.school.add(school);
      found.time.add(time);
      found.prepared.add(system.preparedText?.(item) ?? "");
    }
  }
  const ofKind = (kind: WordKind, words: string[]) => words.map((word) => ({ kind, word }));
  const words = [
    ...ofKind("class", [...found.class]),
    ...ofKind("school", [...found.school].flatMap(splitSchools)),
    ...ofKind(
      "time",
      [...found.time].map((time) => splitTime(time).unit),
    ),
    ...ofKind("prepared", [...found.prepared]),
  ];
  // A word with a digit left in it, as in "2d12 hours", is not a word that a meaning could replace.
  return uniqBy(words, keyOf).filter(({ word }) => /^\D+$/.test(word) && word.length <= LONGEST_TEXT);
}
