import { timePhrase } from "../../model/casting-time";
import type { Spell } from "../../model/creature";
import { compact, fact, phrase, type Fact, type Phrase, type Refused } from "../../model/phrase";
import { baseParameters } from "../../model/quote";
import type { ActorCost, CastParameters, CastResult, Dice, Quote, RuleContext } from "../../model/ruleset";
import type { SharedChange } from "../../model/shared-state";
import { sameData } from "../../model/stored";
import type { PointContext, Pool, PoolChange } from "./pool";
import { billFor, type Markup } from "./price";

/** What follows the payment: fatigue, a fizzle, a wait. */
export interface Aftermath<Change> {
  change?: Change & SharedChange;
  toll?: ActorCost;
  lines?: Phrase[];
  result?: Partial<CastResult>;
}

/** A ruleset's part in a cast that is paid in points. */
export interface PointCast<Change> extends Markup {
  effect?: Partial<CastParameters>;
  refusal?: Phrase;
  facts?: Fact[];
  risks?: Phrase[];
  fatigue?: number;
  aftermath?(dice: Dice): Aftermath<Change> | Promise<Aftermath<Change>>;
}

/** Each way in which the cast differs from the spell as written. */
function differences({ caster }: RuleContext, effect: CastParameters, plain: CastParameters): Phrase[] {
  const fifth = caster.edition === "5e";
  return compact([
    effect.casterLevel !== plain.casterLevel && !fifth && phrase("effect.casterLevel", { level: effect.casterLevel }),
    effect.extraScaling > 0 && phrase("effect.scaling", { level: effect.level + effect.extraScaling }),
    effect.savePenalty > 0 && phrase(fifth ? "effect.dc" : "effect.saves", { amount: effect.savePenalty }),
    effect.perDie > 0 && phrase("effect.perDie", { amount: effect.perDie }),
  ]);
}

export function quotePoints<Change>(
  ctx: PointContext,
  pool: Pool | Refused,
  spell: Spell,
  level: number,
  cast: PointCast<Change>,
): Quote<Change & PoolChange> {
  if (pool.refusal) return pool;
  const bill = billFor(ctx, pool, spell, level, cast);
  if (!("pay" in bill)) return bill;
  const plain = baseParameters(ctx, spell, level);
  const effect = { ...plain, ...cast.effect };
  const changed = differences(ctx, effect, plain);
  const retimed = effect.time && !sameData(effect.time, plain.time) && timePhrase(effect.time);
  // Fifth edition's "1 action" would read oddly as "1 round", so an unchanged time is left to the system.
  const showsTime = effect.time && (retimed || ctx.caster.edition === "adnd");
  const preview = {
    ...bill.preview,
    effect,
    fatigue: cast.fatigue,
    facts: compact<Fact>([
      ...(bill.preview.facts ?? []),
      showsTime && effect.time && fact("time", timePhrase(effect.time)),
      ...changed.map((difference) => fact("effect", difference)),
      ...(cast.facts ?? []),
    ]),
  };
  if (cast.refusal) return { tag: preview.tag, cost: preview.cost, refusal: cast.refusal };
  if (bill.refusal) return { ...preview, refusal: bill.refusal };
  return {
    ...preview,
    risks: [...bill.risks, ...(cast.risks ?? [])],
    async resolve(dice) {
      const { cost, ...paid } = await bill.pay(dice);
      const after = (await cast.aftermath?.(dice)) ?? {};
      const result = { ...effect, cost, goesOff: true, ...after.result };
      const shown = result.goesOff ? compact([...changed, retimed && phrase("effect.time", { time: retimed })]) : [];
      return {
        change: { ...paid.change, ...after.change } as Change & PoolChange,
        // A collapse takes every hit point, those just paid among them.
        toll: { ...paid.toll, ...after.toll },
        lines: [
          ...paid.lines,
          ...shown.map((difference) => phrase("card.sentence", { words: difference })),
          ...(after.lines ?? []),
        ],
        balance: paid.balance,
        result,
      };
    },
  };
}
