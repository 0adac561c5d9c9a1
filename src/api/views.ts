import { spellTime } from "../core/model/casting-time";
import type { Phrase } from "../core/model/phrase";
import type { CastParameters, Quote } from "../core/model/ruleset";
import { FATIGUE, fatigueOf, roundsLeft, type Pace } from "../core/model/shared-state";
import type { CasterSnapshot } from "../core/service/reader";
import { localize } from "../foundry/i18n";

/** What the API hands out: plain data, with nothing of the module's insides in it. */

export type Fatigue = (typeof FATIGUE)[number];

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
  Refusal | ({ refused: false; key?: string; cost?: number; fizzled?: boolean; passed?: boolean } & Partial<Effect>);

export const refusalView = (refusal: Phrase): Refusal => ({
  refused: true,
  code: refusal.code.replace(/^\w+\./, ""),
  reason: localize(refusal),
});

export const effectView = <T extends CastParameters>({ time, ...effect }: T) => ({
  ...effect,
  time: time && spellTime(time),
});

export function casterState({ ruleset, ctx }: CasterSnapshot): CasterState {
  const { body, caster } = ctx;
  const { pools: [pool, school] = [], open } = ruleset.summary(ctx);
  return {
    ruleset: ruleset.id,
    level: caster.level,
    activity: body.activity,
    fatigue: FATIGUE[fatigueOf(body)] ?? "none",
    dead: body.dead,
    wait: roundsLeft(body, "wait", caster.round),
    unconscious: roundsLeft(body, "unconscious", caster.round),
    ...(pool && { poolName: localize(pool.name), points: pool.value, max: pool.max }),
    ...(school && { schoolPoints: school.value, schoolMax: school.max }),
    ...(open && { open }),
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
