import { omit, pick } from "es-toolkit";
import { spellTime } from "../core/model/casting-time";
import type { Phrase } from "../core/model/phrase";
import type { CastParameters, CastResult, Quote } from "../core/model/ruleset";
import { FATIGUE, fatigueOf, isDead, roundsLeft, type Pace } from "../core/model/shared-state";
import { castingOf, summaryOf, timersOf } from "../core/service/queries";
import type { CasterSnapshot } from "../core/service/reader";
import { localize } from "../foundry/i18n";

/** What the API hands out: plain data, with none of the module's internals in it. */

type Fatigue = (typeof FATIGUE)[number];

export interface CasterState {
  ruleset: string;
  level: number;
  activity: Pace;
  fatigue: Fatigue;
  dead: boolean;
  /** Rounds before the next cast. */
  wait: number;
  /** Rounds until the caster wakes. */
  unconscious: number;
  poolName?: string;
  points?: number;
  max?: number;
  schoolPoints?: number;
  schoolMax?: number;
  /** Where there is no pool: the spell levels that can be cast now. */
  open?: number[];
  /** The categories of `fatigue` that only a long rest lifts. */
  burnout?: number;
  /** A long casting that is held in combat. */
  casting?: { spell?: string; rounds: number; ready: boolean };
  counters?: { rule: string; spell?: string; value: number; max?: number }[];
}

export interface Refusal {
  refused: true;
  /** Stable, for scripts. */
  code: string;
  /** For people. */
  reason: string;
}

interface Effect extends Omit<CastParameters, "time"> {
  time?: string;
}

export type Priced = (Refusal | { refused: false }) &
  Partial<Effect> & { cost?: number; left?: number; chance?: number; fatigue?: Fatigue; risks: string[] };

export type Done =
  Refusal | ({ refused: false; key?: string; held?: boolean } & Partial<Omit<CastResult, "time"> & Effect>);

export const refusalView = (refusal: Phrase): Refusal => ({
  refused: true,
  code: refusal.code.replace(/^\w+\./, ""),
  reason: localize(refusal),
});

export const effectView = <T extends CastParameters>({ time, ...effect }: T) => ({
  ...effect,
  time: time && spellTime(time),
});

export function casterState(snapshot: CasterSnapshot): CasterState {
  const { body, caster } = snapshot.ctx;
  const { pools: [pool, school] = [], open, counters } = summaryOf(snapshot);
  const seen = { ...body, timers: timersOf(snapshot) };
  const casting = castingOf(snapshot);
  return {
    ruleset: snapshot.ruleset.id,
    level: caster.level,
    activity: body.activity,
    fatigue: FATIGUE[fatigueOf(body)] ?? "none",
    dead: isDead(body),
    wait: roundsLeft(seen, "wait", caster.round),
    unconscious: roundsLeft(seen, "unconscious", caster.round),
    ...(body.burnout > 0 && { burnout: body.burnout }),
    ...(casting && { casting: pick(casting, ["spell", "rounds", "ready"]) }),
    ...(pool && { poolName: localize(pool.name), points: pool.value, max: pool.max }),
    ...(school && { schoolPoints: school.value, schoolMax: school.max }),
    ...(open && { open }),
    ...(counters?.length && { counters: counters.map((counter) => omit(counter, ["input"])) }),
  };
}

export function pricedView(quote: Quote): Priced {
  const { cost, left, chance, fatigue, effect } = quote;
  return {
    ...(quote.refusal ? refusalView(quote.refusal) : { refused: false }),
    ...(effect && effectView(effect)),
    cost,
    left,
    chance,
    fatigue: fatigue === undefined ? undefined : FATIGUE[fatigue],
    risks: quote.refusal ? [] : (quote.risks?.map(localize) ?? []),
  };
}
