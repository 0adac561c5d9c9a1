import type { State } from "../../../core/ledger/entry";
import type { Spell } from "../../../core/model/creature";
import { quoteCast } from "../../../core/model/quote";
import type { Plan, Quote } from "../../../core/model/ruleset";
import { MORTAL, type SharedChange } from "../../../core/model/shared-state";
import { sameData } from "../../../core/model/stored";
import { addChance, everyWay, loadedDice } from "./dice";
import { after, contextOf, type Subject } from "./subject";

/** A day of casting as a Markov chain, found by asking the ruleset what each cast can lead to. */

export interface Moment {
  state: State;
  /** How far down the list of spells the caster has come. */
  place: number;
  /** The spell that is cast next. Missing once the caster has run dry. */
  spell?: Spell;
  /** The chance of each moment that can follow, this one among them. */
  next: Map<Moment, number>;
}

/** The first moment is the morning. */
export type Day = [Moment, ...Moment[]];

/** A day that branches or runs on further than this is left uncounted. */
export const MOST_MOMENTS = 5000;

export const quoteIn = (subject: Subject, state: State, spell: Spell, book = [spell]): Quote =>
  quoteCast(subject.bench.ruleset, contextOf(subject, state, book), spell, { level: spell.level });

/** The different changes that a cast can make. Most of the ways in which dice fall come to the same thing. */
async function changesOf({ bench }: Subject, quote: Plan): Promise<Map<SharedChange, number>> {
  const changes = new Map<SharedChange, number>();
  for (const { chance, result } of await everyWay(bench.odds, (dice) => quote.resolve(dice))) {
    addChance(changes, [...changes.keys()].find((each) => sameData(each, result.change)) ?? result.change, chance);
  }
  return changes;
}

const rested = (subject: Subject, state: State, change: SharedChange): State => ({
  ...after(subject, state, change),
  body: subject.fresh.body,
});

function firstCast(subject: Subject, { state, place: from }: Moment, spells: Spell[]) {
  for (const [place, spell] of spells.entries()) {
    const quote = place < from ? undefined : quoteIn(subject, state, spell, spells);
    if (quote && !quote.refusal) return { spell, place, quote };
  }
  return undefined;
}

/**
 * The states after each of a run of casts that all make one certain change. A large pool pays for hundreds of them,
 * so the end of the run is found by bisection, and the casts on the way are applied without being quoted.
 */
async function streak(subject: Subject, start: State, change: SharedChange, quoteAt: (state: State) => Quote) {
  const states = [rested(subject, start, change)];
  const repeatsAfter = async (casts: number): Promise<boolean> => {
    while (states.length < casts) states.push(rested(subject, states.at(-1) ?? start, change));
    const quote = quoteAt(states[casts - 1] ?? start);
    return !quote.refusal && sameData([...(await changesOf(subject, quote)).keys()], [change]);
  };
  if (sameData(states[0], start)) return states;
  let [repeats, ends] = [0, 1];
  while (ends <= MOST_MOMENTS && (await repeatsAfter(ends))) [repeats, ends] = [ends, 2 * ends];
  while (ends - repeats > 1) {
    const middle = (repeats + ends) / 2;
    if (await repeatsAfter(middle)) repeats = middle;
    else ends = middle;
  }
  return states.slice(0, ends);
}

/**
 * Casts the first spell until it is refused, then the next, and so on. Fatigue is rested off between casts, and no
 * time passes. Gives nothing for a day too long to count.
 */
export async function playDay(subject: Subject, spells: Spell[]): Promise<Day | undefined> {
  const day: Day = [{ state: subject.fresh, place: 0, next: new Map() }];
  const waiting = [day[0]];
  const known = new Map<string, Moment>();

  const add = (state: State, place: number, spell?: Spell): Moment => {
    const moment = { state, place, spell, next: new Map<Moment, number>() };
    day.push(moment);
    return moment;
  };
  const reach = (state: State, place: number): Moment => {
    const key = `${place}${JSON.stringify(state.rulesets)}`;
    const moment = known.get(key) ?? add(state, place);
    if (!known.has(key)) waiting.push(moment);
    known.set(key, moment);
    return moment;
  };

  for (const moment of waiting) {
    if (day.length > MOST_MOMENTS) return undefined;
    const cast = firstCast(subject, moment, spells);
    if (!cast) continue;
    const { spell, place, quote } = cast;
    moment.spell = spell;
    const changes = await changesOf(subject, quote);
    for (const [change, chance] of changes) {
      const states =
        changes.size === 1
          ? await streak(subject, moment.state, change, (state) => quoteIn(subject, state, spell, spells))
          : [rested(subject, moment.state, change)];
      let latest = moment;
      for (const state of states) {
        const next = state === states.at(-1) ? reach(state, place) : add(state, place, spell);
        addChance(latest.next, next, chance);
        latest = next;
      }
    }
  }
  return day;
}

const TINY = 1e-12;
const MOST_SWEEPS = 2000;

/** The expected sum of `worth` over the day's casts. Infinite if the caster may never run dry. */
export function expected(day: Day, worth: (spell: Spell) => number): number {
  const ahead = new Map<Moment, number>();
  const backwards = day.toReversed();
  // One sweep settles a day that never returns to an earlier moment. Any other converges over several.
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    let moved = false;
    for (const moment of backwards) {
      if (!moment.spell) continue;
      let [total, leaves] = [worth(moment.spell), 0];
      for (const [next, chance] of moment.next) {
        if (next === moment) continue;
        total += chance * (ahead.get(next) ?? 0);
        leaves += chance;
      }
      moved ||= total / leaves - (ahead.get(moment) ?? 0) > TINY;
      ahead.set(moment, total / leaves);
    }
    if (!moved) return ahead.get(day[0]) ?? 0;
  }
  return Infinity;
}

/** The chance of having run dry after 0, 1, 2… `most` casts. */
export function dryAfter(day: Day, most: number): number[] {
  let present = new Map([[day[0], 1]]);
  let dry = 0;
  return Array.from({ length: most + 1 }, () => {
    const coming = new Map<Moment, number>();
    for (const [moment, chance] of present) {
      if (!moment.spell) dry += chance;
      for (const [next, share] of moment.next) addChance(coming, next, chance * share);
    }
    present = coming;
    return dry;
  });
}

/** Whether dice decide how the day goes. */
export const isChancy = (day: Day): boolean => day.some(({ next }) => next.size > 1);

/**
 * How many casts in a row, with no rest and with points to spare, come before the one that is mortal. Infinite if
 * none is, and nothing if the spell causes no fatigue.
 */
export async function castsBeforeMortal(subject: Subject, spell: Spell): Promise<number | undefined> {
  let { body } = subject.fresh;
  for (let casts = 0; casts < MOST_MOMENTS; casts++) {
    const state = { ...subject.fresh, body };
    const quote = quoteIn(subject, state, spell);
    if (quote.refusal || quote.fatigue === undefined) return undefined;
    if (quote.fatigue === MORTAL) return casts;
    const { change } = await quote.resolve(loadedDice(subject.bench.odds, "average"));
    const tired = after(subject, state, change).body;
    if (sameData(tired, body)) break;
    body = tired;
  }
  return Infinity;
}
