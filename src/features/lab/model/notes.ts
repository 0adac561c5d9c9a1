import { compact, percent, phrase, type Phrase } from "../../../core/model/phrase";
import type { LevelDetails } from "./figures";
import type { DayFigures } from "./play-day";

/** What a GM should know about the figures, in sentences. */

/** A day counts as far from slots at this many times as much magic, or as little. */
const FAR = 1.5;
/** The highest spell level counts as plentiful at this many casts for each slot. */
const PLENTY = 3;
/** Anything that happens on fewer days than this is not worth a note. */
const RARE = 0.05;

export const rounded = (amount: number): number => Math.round(amount * 10) / 10;

/** The rules beside slots, at one caster level. */
export interface Comparison {
  casterLevel: number;
  rules: DayFigures;
  slots: DayFigures;
}

/** Turns 1, 2, 3, 7 into "1–3" and "7". */
export function runsOf(numbers: number[]): string[] {
  const starts = numbers.filter((each) => !numbers.includes(each - 1));
  const ends = numbers.filter((each) => !numbers.includes(each + 1));
  return starts.map((start, index) => (start === ends[index] ? String(start) : `${start}–${String(ends[index])}`));
}

const ratioOf = ({ rules, slots }: Comparison) => rules.mean.spellLevels / slots.mean.spellLevels;

/** How the rules compare with slots over all caster levels. */
export function overallNotes(comparisons: Comparison[]): Phrase[] {
  const where = (name: string, isSo: (ratio: number) => boolean) => {
    const levels = comparisons.filter((each) => isSo(ratioOf(each))).map(({ casterLevel }) => casterLevel);
    if (levels.length === comparisons.length) return phrase(`lab.note.${name}Always`);
    return levels.length > 0 && phrase(`lab.note.${name}`, { count: levels.length, levels: runsOf(levels) });
  };
  const notes = compact([where("generous", (ratio) => ratio >= FAR), where("lean", (ratio) => ratio <= 1 / FAR)]);
  return notes.length > 0 ? notes : [phrase("lab.note.close")];
}

function upcastNote({ spellLevels }: LevelDetails): Phrase | undefined {
  const to = (spellLevels.findLast(({ upcastsFree }) => upcastsFree)?.spellLevel ?? 0) + 1;
  const from = (spellLevels.slice(0, to - 1).findLast(({ upcastsFree }) => !upcastsFree)?.spellLevel ?? 0) + 1;
  return to > 1 ? phrase("lab.note.freeUpcast", { from, to }) : undefined;
}

/** What stands out at one caster level. */
export function levelNotes({ mean }: DayFigures, details: LevelDetails): Phrase[] {
  const { spellLevels, restored = 1, unknownNames } = details;
  const top = spellLevels.at(-1);
  const topCasts = rounded(top?.day.mean.casts ?? 0);
  const neverCast = spellLevels.find(({ day, slots }) => slots > 0 && day.mean.casts === 0);
  return compact([
    !details.isCovered && phrase("lab.note.notCovered"),
    mean.down >= RARE && phrase("lab.note.down", { percent: percent(mean.down) }),
    mean.tired >= RARE && phrase("lab.note.tired", { percent: percent(mean.tired) }),
    neverCast && phrase("lab.note.outOfReach", { level: neverCast.spellLevel }),
    top &&
      topCasts >= PLENTY * top.slots &&
      phrase("lab.note.plentyOfTop", { level: top.spellLevel, casts: topCasts, slots: top.slots }),
    upcastNote(details),
    restored < 1 && phrase("lab.note.slowRest", { percent: percent(restored) }),
    unknownNames.length > 0 && phrase("lab.note.unknownNames", { names: unknownNames }),
  ]);
}
