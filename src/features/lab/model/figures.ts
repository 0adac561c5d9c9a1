import { highestLevel } from "../../../core/model/caster";
import { SLOTS } from "../../../core/model/house-rules";
import type { Phrase } from "../../../core/model/phrase";
import type { Quote } from "../../../core/model/ruleset";
import { range } from "../../../core/model/tables";
import { quote } from "../../../core/service/steps";
import { averageDice } from "./dice";
import { playDay, type DayFigures, type Pause } from "./play-day";
import { rest } from "./play-step";
import { changed, pointsIn, setUpAt, type Experiment, type SetUp } from "./set-up";

export const CASTER_LEVELS = range(1, 20);

/** The same caster and day on plain slots. The world's own tables of slots still hold. */
export const onSlots = (experiment: Experiment): Experiment => ({
  ...experiment,
  rules: { ruleset: SLOTS, classes: {}, options: { common: experiment.rules.options.common } },
});

/** A day in which the caster always casts the highest spell that they can. */
export async function wholeDay(experiment: Experiment, casterLevel: number, pause?: Pause): Promise<DayFigures> {
  const setUp = await setUpAt(experiment, casterLevel);
  return playDay(setUp, setUp.book, pause);
}

/** One spell level, as a fresh caster finds it, and a day spent on it alone. */
export interface SpellLevelFigures {
  spellLevel: number;
  cost?: number;
  /** Of passing the roll that a cast calls for. */
  chance?: number;
  day: DayFigures;
  /** The casts that slots of this level give in the same day. */
  slots: number;
  /** The next level up costs and risks the same, and the two run out together. */
  upcastsFree: boolean;
}

export interface LevelDetails {
  isCovered: boolean;
  /** What is wrong with the rules, if they stop all casting. */
  problem?: Phrase;
  pool?: number;
  /** The share of an empty pool that a long rest gives back. */
  restored?: number;
  spellLevels: SpellLevelFigures[];
  unknownNames: string[];
}

export function firstQuote(setUp: SetUp, spellLevel: number): Quote | undefined {
  const spell = setUp.book.find(({ level }) => level === spellLevel);
  return spell && quote({ ruleset: setUp.ruleset, ctx: setUp.contextOf(setUp.morning) }, spell);
}

const chanceOf = (quoted?: Quote) => quoted?.chance ?? quoted?.checks?.[0]?.chance;

function upcastsFree(setUp: SetUp, spellLevel: number): boolean {
  const [own, next] = [firstQuote(setUp, spellLevel), firstQuote(setUp, spellLevel + 1)];
  if (setUp.experiment.edition !== "5e" || !own || !next || next.refusal) return false;
  const { checkGroups = [] } = setUp.ruleset.summary(setUp.contextOf(setUp.morning));
  const sharesGroup = checkGroups.some(({ levels }) => levels?.includes(spellLevel) && levels.includes(spellLevel + 1));
  const isSame = own.cost === next.cost && chanceOf(own) === chanceOf(next) && own.fatigue === next.fatigue;
  return isSame && (sharesGroup || !!own.cost);
}

async function restoredShare(setUp: SetUp, pool: number): Promise<number> {
  const spend = { spend: pool, cast: 1 };
  const drained = changed(setUp, setUp.morning, spend);
  return (pointsIn(setUp, await rest(setUp, drained, "long", averageDice(setUp.roller))) ?? 0) / pool;
}

export async function levelDetails(experiment: Experiment, casterLevel: number, pause?: Pause): Promise<LevelDetails> {
  const [setUp, slotSetUp] = [await setUpAt(experiment, casterLevel), await setUpAt(onSlots(experiment), casterLevel)];
  const ctx = setUp.contextOf(setUp.morning);
  const spellLevels: SpellLevelFigures[] = [];
  let { problem } = setUp.ruleset.summary(ctx);
  for (const spellLevel of range(1, highestLevel(ctx))) {
    const book = setUp.book.filter(({ level }) => level === spellLevel);
    const quoted = firstQuote(setUp, spellLevel);
    if (quoted?.refusal && /bad(Formula|Rule)/.test(quoted.refusal.code)) problem ??= quoted.refusal;
    spellLevels.push({
      spellLevel,
      cost: quoted?.cost || undefined,
      chance: chanceOf(quoted),
      day: await playDay(setUp, book, pause),
      slots: (await playDay(slotSetUp, book, pause)).mean.casts,
      upcastsFree: upcastsFree(setUp, spellLevel),
    });
  }
  const pool = pointsIn(setUp, setUp.morning);
  const restored = pool ? await restoredShare(setUp, pool) : undefined;
  return { isCovered: setUp.isCovered, problem, pool, restored, spellLevels, unknownNames: [...setUp.unknownNames] };
}
