import { mean, sumBy } from "es-toolkit";
import type { Spell } from "../../../core/model/creature";
import { stepsOf } from "./day";
import { everyWay, seededDice, TooManyWays, type Way } from "./dice";
import { MEASURES, planStep, type Play, type Played, type Tally } from "./play-step";
import type { Condition, SetUp } from "./set-up";

export interface DayFigures {
  /** The average day. */
  mean: Tally;
  /** Where days were sampled: how far each mean may be out. It is two standard errors, so about 95% of means are within it. */
  error?: Tally;
}

/** Called often, so that the caller can give the page a turn, or stop the work by throwing. */
export type Pause = () => Promise<void> | undefined;

export const SAMPLED_DAYS = 200;

/** Counting stops at about the work that sampling would take. */
const MOST_PLAYS = 3000;

const tallyOf = (amount: (measure: keyof Tally) => number) =>
  Object.fromEntries(MEASURES.map((measure) => [measure, amount(measure)])) as Tally;

function addTo(total: Tally, tally: Partial<Tally> = {}, weight = 1): void {
  for (const measure of MEASURES) total[measure] += weight * (tally[measure] ?? 0);
}

/** Follows every way that the day can go. Ways that leave the caster in the same condition are followed as one. */
async function countDay(setUp: SetUp, book: Spell[], pause?: Pause): Promise<DayFigures> {
  const playEveryWay = everyWay(setUp.roller);
  const known = new Map<string, Way<Played>[]>();
  const total = tallyOf(() => 0);
  let plays = 0;
  let conditions = new Map<string, Way<Condition>>([["", { chance: 1, result: setUp.morning }]]);
  for (const step of stepsOf(setUp.experiment.day)) {
    const next: typeof conditions = new Map();
    for (const [key, { chance, result: before }] of conditions) {
      let ways = known.get(step.kind + key);
      plays += 1;
      if (!ways) {
        const play = planStep(setUp, before, step, book);
        ways = await playEveryWay(async (dice) => (await pause?.(), play(dice)));
        known.set(step.kind + key, ways);
        plays += ways.length;
      }
      if (plays > MOST_PLAYS) throw new TooManyWays();
      await pause?.();
      for (const { chance: share, result } of ways) {
        addTo(total, result.tally, chance * share);
        const afterKey = JSON.stringify(result.after);
        next.set(afterKey, { result: result.after, chance: chance * share + (next.get(afterKey)?.chance ?? 0) });
      }
    }
    conditions = next;
  }
  return { mean: total };
}

export async function sampleDays(setUp: SetUp, book: Spell[], count: number, pause?: Pause): Promise<Tally[]> {
  const dice = seededDice(setUp.roller, 1);
  const steps = stepsOf(setUp.experiment.day);
  // Choosing a cast is most of the work, and many days pass through the same conditions.
  const plans = new Map<string, Play>();
  const days: Tally[] = [];
  while (days.length < count) {
    const total = tallyOf(() => 0);
    let condition = setUp.morning;
    for (const step of steps) {
      await pause?.();
      const key = step.kind + JSON.stringify(condition);
      const play = plans.get(key) ?? planStep(setUp, condition, step, book);
      plans.set(key, play);
      const { after, tally } = await play(dice);
      addTo(total, tally);
      condition = after;
    }
    days.push(total);
  }
  return days;
}

/** Exact where that is cheap enough, and otherwise from sampled days. */
export async function playDay(setUp: SetUp, book: Spell[], pause?: Pause): Promise<DayFigures> {
  try {
    return await countDay(setUp, book, pause);
  } catch (error) {
    if (!(error instanceof TooManyWays)) throw error;
  }
  const days = await sampleDays(setUp, book, SAMPLED_DAYS, pause);
  const means = tallyOf((measure) => mean(days.map((day) => day[measure])));
  const variance = (measure: keyof Tally) =>
    sumBy(days, (day) => (day[measure] - means[measure]) ** 2) / (days.length - 1);
  return { mean: means, error: tallyOf((measure) => 2 * Math.sqrt(variance(measure) / days.length)) };
}
