import { compact, percent, phrase, type Phrase } from "../../../core/model/phrase";
import type { LevelFigures, SpellFigures } from "./figures";

/** Plain-words notes on where a ruleset is far from slots. */

/** A whole day counts as far from slots at this many times as much, or as little. */
const FAR = 1.5;
/** The highest spell level counts as plentiful at this many casts for each slot. */
const PLENTY = 3;

interface Symptom {
  code: string;
  /** How strongly it shows at one caster level, and the figures that say so. Nothing where it does not show. */
  at(level: LevelFigures): { strength: number; values?: Phrase["values"] } | false | undefined;
}

export const rounded = (amount: number): number => Math.round(amount * 10) / 10;

/** Writes 1, 2, 3, 7 as "1–3, 7". */
export function runsOf(numbers: number[]): string {
  const starts = numbers.filter((each) => !numbers.includes(each - 1));
  const ends = numbers.filter((each) => !numbers.includes(each + 1));
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${String(ends[index])}`)).join(", ");
}

const amountsOf = ({ average, slots }: LevelFigures["wholeDay"]) => ({ amount: rounded(average), slots });

/** A symptom of single spell levels. The highest that shows it serves as the example. */
const ofSpells = (code: string, shows: (spell: SpellFigures) => boolean | undefined): Symptom => ({
  code,
  at({ spells }) {
    const spell = spells.findLast(shows);
    const dry = percent(spell?.dry?.[1] ?? 0);
    return spell && { strength: spell.spellLevel, values: { ...amountsOf(spell), spellLevel: spell.spellLevel, dry } };
  },
});

const SYMPTOMS: Symptom[] = [
  ofSpells("endless", ({ average }) => average === Infinity),
  {
    code: "freeUpcast",
    at({ spells }) {
      const to = (spells.findLast(({ upcastsFree }) => upcastsFree)?.spellLevel ?? 0) + 1;
      const from = (spells.slice(0, to - 1).findLast(({ upcastsFree }) => !upcastsFree)?.spellLevel ?? 0) + 1;
      return to > 1 && { strength: to - from, values: { from, to } };
    },
  },
  {
    code: "generous",
    at({ wholeDay }) {
      const ratio = wholeDay.average / wholeDay.slots;
      return ratio >= FAR && ratio < Infinity && { strength: ratio, values: amountsOf(wholeDay) };
    },
  },
  {
    code: "lean",
    at({ wholeDay }) {
      const ratio = wholeDay.slots / wholeDay.average;
      return ratio >= FAR && { strength: ratio, values: amountsOf(wholeDay) };
    },
  },
  {
    code: "plentyOfTop",
    at({ spells }) {
      const top = spells.at(-1);
      if (!top || top.average < PLENTY * top.slots || top.average === Infinity) return undefined;
      return { strength: top.average / top.slots, values: { ...amountsOf(top), spellLevel: top.spellLevel } };
    },
  },
  ofSpells("outOfReach", ({ worst }) => worst === 0),
  ofSpells("oneAndDone", ({ dry, slots }) => slots > 1 && percent(dry?.[1] ?? 0) >= 50),
  ofSpells("mortalAtOnce", ({ beforeMortal }) => beforeMortal === 0),
  ofSpells("mortalSecond", ({ beforeMortal }) => beforeMortal === 1),
  {
    code: "slowRest",
    at: ({ restored = 1 }) => restored < 1 && { strength: -restored, values: { percent: percent(restored) } },
  },
];

/** One note for each symptom: the caster levels that show it, and the figures of the first where it is strongest. */
export function findingsOf(levels: LevelFigures[]): Phrase[] {
  return SYMPTOMS.flatMap((symptom) => {
    const cases = compact(
      levels.map((level) => {
        const shown = symptom.at(level);
        return shown && { ...shown, level: level.casterLevel };
      }),
    );
    const [example] = cases.toSorted((a, b) => b.strength - a.strength);
    if (!example) return [];
    const where = phrase("lab.atLevels", { count: cases.length, levels: runsOf(cases.map(({ level }) => level)) });
    return [phrase(`lab.finding.${symptom.code}`, { ...example.values, where, level: example.level })];
  });
}
