import type { Spell } from "../../model/creature";
import { mergeOutcomes } from "../../model/outcome";
import type { Phrase, Refused } from "../../model/phrase";
import type { CastParameters, CastResult, CastTerms, Dice, Outcome, Preview, Quote } from "../../model/ruleset";
import { baseParameters } from "../../model/spell";
import { balancePhrase, type PointContext, type Pool, type PoolChange } from "./pool";
import { billFor, type Markup } from "./price";

/** What follows the payment, such as a fizzle or a wait. */
export interface Aftermath<Change> extends Partial<Omit<Outcome<Change>, "result">> {
  result?: Partial<CastResult>;
  /** The pool before the payment, if the cast has changed its maximum. */
  pool?: Pool | Refused;
}

/** A ruleset's part in a cast that is paid in points. */
export interface PointCast<Change> extends Markup, Pick<Preview, "facts" | "checks" | "stakes"> {
  effect?: Partial<CastParameters>;
  refusal?: Phrase;
  risks?: Phrase[];
  aftermath?(dice: Dice): Aftermath<Change> | Promise<Aftermath<Change>>;
}

export function quotePoints<Change>(
  ctx: PointContext,
  pool: Pool | Refused,
  { spell, level, terms }: { spell: Spell; level: number; terms: CastTerms },
  cast: PointCast<Change>,
): Quote<Change & PoolChange> {
  if (pool.refusal) return pool;
  const bill = billFor(ctx, pool, spell, level, cast, terms);
  if (!("pay" in bill)) return bill;
  const effect = { ...baseParameters(ctx, spell, level), ...cast.effect };
  const preview = { ...bill.preview, effect, facts: cast.facts, checks: cast.checks, stakes: cast.stakes };
  if (cast.refusal) return { tag: preview.tag, cost: preview.cost, refusal: cast.refusal };
  if (bill.refusal) return { ...preview, refusal: bill.refusal };
  return {
    ...preview,
    risks: [...bill.risks, ...(cast.risks ?? [])],
    async resolve(dice) {
      const { cost, general, school, ...paid } = await bill.pay(dice);
      const { pool: changed = pool, result, ...after } = (await cast.aftermath?.(dice)) ?? {};
      return {
        ...(mergeOutcomes<object>(paid, after) as Outcome<Change & PoolChange>),
        balance: [balancePhrase(changed.refusal ? pool : changed, general, school)],
        result: { ...effect, cost, goesOff: true, ...result },
      };
    },
  };
}
