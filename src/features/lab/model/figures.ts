import { highestLevel, slotsFor } from "../../../core/model/caster";
import type { Spell } from "../../../core/model/creature";
import { phrase, type Phrase } from "../../../core/model/phrase";
import { castLevels, handlesCast } from "../../../core/model/quote";
import { range, sum } from "../../../core/model/tables";
import { restOutcome } from "../../../core/model/time-actions";
import { castsBeforeMortal, dryAfter, expected, isChancy, MOST_MOMENTS, playDay, quoteIn, type Day } from "./day";
import { Uncountable, type Luck } from "./dice";
import type { Bench, Experiment, Subject } from "./subject";
import { after, benchFor, contextOf, pointsIn, spellsOf, subjectAt } from "./subject";

export const CASTER_LEVELS = range(1, 20);

/** How far the chance of running dry is followed. */
export const SPREAD_CASTS = 20;

/** One amount for each way in which the level dice can fall. All three are equal where there are none. */
export type ByLuck = Record<Luck, number>;

/** A day's worth under the ruleset, beside the same under slots. */
export interface Comparison extends ByLuck {
  slots: number;
}

/** A day spent on spells of one level alone, in casts. */
export interface SpellFigures extends Comparison {
  spellLevel: number;
  cost?: number;
  /** The chance of passing the check. */
  chance?: number;
  /** Where dice decide the day: the chance of having run dry after 0, 1, 2… casts. */
  dry?: number[];
  /** Where casting tires. */
  beforeMortal?: number;
  /** Casting it one level higher costs and risks nothing more. */
  upcastsFree?: boolean;
}

export interface LevelFigures {
  casterLevel: number;
  pool?: ByLuck;
  /** The share of the points spent in a day that a long rest gives back. */
  restored?: number;
  /** Each spell level that the caster has reached, from 1. */
  spells: SpellFigures[];
  /** The spell levels cast in a day by always casting the highest spell that can be cast. */
  wholeDay: Comparison;
}

export interface Figures {
  /** Empty if there is a problem. */
  levels: LevelFigures[];
  /** A formula in which an actor's data was counted as 0. */
  guessed?: string;
  problem?: Phrase;
}

class Unworkable extends Error {
  constructor(readonly problem: Phrase) {
    super(problem.code);
  }
}

type Subjects = Record<Luck, Subject>;

async function dayOf(subject: Subject, spells: Spell[]): Promise<Day> {
  const day = await playDay(subject, spells);
  if (!day) throw new Unworkable(phrase("lab.problem.tooLong", { most: MOST_MOMENTS, level: subject.caster.level }));
  return day;
}

async function tally(subjects: Subjects, spells: Spell[], worth: (spell: Spell) => number) {
  const day = await dayOf(subjects.average, spells);
  const average = expected(day, worth);
  const other = async (subject: Subject) => (subject.rolled ? expected(await dayOf(subject, spells), worth) : average);
  return { day, amounts: { worst: await other(subjects.worst), average, best: await other(subjects.best) } };
}

const dusk = (day: Day) => day.findLast(({ spell }) => !spell)?.state;

/** True where the next level has the same price and odds, and runs out together with this one. */
function upcastsFree(subject: Subject, spell: Spell, day: Day): boolean {
  const ctx = contextOf(subject, subject.fresh);
  if (!castLevels(ctx, spell).includes(spell.level + 1)) return false;
  const higher = { ...spell, level: spell.level + 1 };
  const [own, next] = [quoteIn(subject, subject.fresh, spell), quoteIn(subject, subject.fresh, higher)];
  const end = dusk(day);
  const same = own.cost === next.cost && own.chance === next.chance && own.fatigue === next.fatigue;
  return same && !next.refusal && end !== undefined && !!quoteIn(subject, end, higher).refusal;
}

function isPaidFor(subject: Subject, spell: Spell): boolean {
  return handlesCast(subject.bench.ruleset, contextOf(subject, subject.fresh), spell);
}

async function spellFigures(subjects: Subjects, spellLevel: number, slots: number): Promise<SpellFigures> {
  const subject = subjects.average;
  const spells = spellsOf(subject.bench, spellLevel);
  const [spell] = spells;
  if (!spell || !isPaidFor(subject, spell)) return { spellLevel, slots, worst: slots, average: slots, best: slots };
  const { cost, chance, refusal } = quoteIn(subject, subject.fresh, spell);
  if (refusal?.code === "refusal.badFormula") throw new Unworkable(refusal);
  const { day, amounts } = await tally(subjects, spells, () => 1);
  return {
    ...amounts,
    spellLevel,
    slots,
    cost,
    chance,
    dry: isChancy(day) ? dryAfter(day, SPREAD_CASTS) : undefined,
    beforeMortal: await castsBeforeMortal(subjects.best, spell),
    upcastsFree: upcastsFree(subject, spell, day),
  };
}

function restoredShare(subject: Subject, day: Day): number | undefined {
  const end = dusk(day);
  const [full, left] = [pointsIn(subject, subject.fresh), end && pointsIn(subject, end)];
  if (!end || full === undefined || left === undefined || left === full) return undefined;
  const { change } = restOutcome(subject.bench.ruleset, contextOf(subject, end), { kind: "long" });
  return ((pointsIn(subject, after(subject, end, change)) ?? 0) - left) / (full - left);
}

async function levelFigures(bench: Bench, casterLevel: number): Promise<LevelFigures> {
  const at = (luck: Luck) => subjectAt(bench, casterLevel, luck);
  const subjects = { worst: await at("worst"), average: await at("average"), best: await at("best") };
  const subject = subjects.average;
  const ctx = contextOf(subject, subject.fresh);
  const { problem, pools } = bench.ruleset.summary(ctx);
  if (problem) throw new Unworkable(problem);

  const levels = range(1, highestLevel(ctx));
  const slotsAt = (level: number) => slotsFor(ctx)[level - 1] ?? 0;
  const spells: SpellFigures[] = [];
  for (const level of levels) spells.push(await spellFigures(subjects, level, slotsAt(level)));

  const book = levels.toReversed().flatMap((level) => spellsOf(bench, level));
  const paid = book.filter((spell) => isPaidFor(subject, spell));
  const inSlots = (some: number[]) => sum(some.map((level) => level * slotsAt(level)));
  const kept = inSlots(levels.filter((level) => !paid.some((spell) => spell.level === level)));
  const { day, amounts } = await tally(subjects, paid, ({ level }) => level);
  const byLuck = (amount: (luck: Luck) => number): ByLuck => ({
    worst: amount("worst"),
    average: amount("average"),
    best: amount("best"),
  });
  return {
    casterLevel,
    spells,
    pool: pools && byLuck((luck) => pointsIn(subjects[luck], subjects[luck].fresh) ?? 0),
    restored: restoredShare(subject, day),
    wholeDay: { ...byLuck((luck) => amounts[luck] + kept), slots: inSlots(levels) },
  };
}

/** What a ruleset gives a caster in a day, worked out by playing the ruleset's own code with every fall of the dice. */
export async function figuresOf(experiment: Experiment, casterLevels = CASTER_LEVELS): Promise<Figures> {
  const bench = benchFor(experiment);
  try {
    const levels: LevelFigures[] = [];
    for (const casterLevel of casterLevels) levels.push(await levelFigures(bench, casterLevel));
    return { levels, guessed: [...bench.guessed][0] };
  } catch (error) {
    if (error instanceof Unworkable) return { levels: [], problem: error.problem };
    if (!(error instanceof Uncountable)) throw error;
    return { levels: [], problem: phrase("lab.problem.uncountable", { formula: error.formula }) };
  }
}
