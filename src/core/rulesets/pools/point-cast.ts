import type { BodyChange } from "../../model/shared-state";
import { plainEffect } from "../../model/quote";
import { timeNote } from "../../model/casting-time";
import type { Spell } from "../../model/creature";
import { fact, note, present, type Fact, type Note, type Refused } from "../../model/phrase";
import type { CastResult, Dice, Quote, Scene, SpellEffect, Toll } from "../../model/ruleset";
import { sameData } from "../../model/stored";
import type { PointScene, Pool, PoolChange } from "./pool";
import { billFor, type Markup } from "./price";

/** What follows the payment: fatigue, a fizzle, a wait. */
export interface Aftermath<Change> {
  change?: Change & BodyChange;
  toll?: Toll;
  lines?: Note[];
  result?: Partial<CastResult>;
}

/** A ruleset's part in a cast that is paid in points. */
export interface PointCast<Change> extends Markup {
  effect?: Partial<SpellEffect>;
  refusal?: Note;
  facts?: Fact[];
  risks?: Note[];
  fatigue?: number;
  aftermath?(dice: Dice): Aftermath<Change> | Promise<Aftermath<Change>>;
}

/** Each way in which the cast differs from the spell as written. */
function differences({ caster }: Scene, effect: SpellEffect, plain: SpellEffect): Note[] {
  const fifth = caster.edition === "5e";
  return present([
    effect.casterLevel !== plain.casterLevel && !fifth && note("effect.casterLevel", { level: effect.casterLevel }),
    effect.extraScaling > 0 && note("effect.scaling", { level: effect.level + effect.extraScaling }),
    effect.savePenalty > 0 && note(fifth ? "effect.dc" : "effect.saves", { amount: effect.savePenalty }),
    effect.perDie > 0 && note("effect.perDie", { amount: effect.perDie }),
  ]);
}

export function quotePoints<Change>(
  scene: PointScene,
  pool: Pool | Refused,
  spell: Spell,
  level: number,
  cast: PointCast<Change>,
): Quote<Change & PoolChange> {
  if (pool.refusal) return pool;
  const bill = billFor(scene, pool, spell, level, cast);
  if (!("pay" in bill)) return bill;
  const plain = plainEffect(scene, spell, level);
  const effect = { ...plain, ...cast.effect };
  const changed = differences(scene, effect, plain);
  const retimed = effect.time && !sameData(effect.time, plain.time) && timeNote(effect.time);
  // Fifth edition's "1 action" would read oddly as "1 round", so an unchanged time is left to the system.
  const showsTime = effect.time && (retimed || scene.caster.edition === "adnd");
  const preview = {
    ...bill.preview,
    effect,
    fatigue: cast.fatigue,
    facts: present<Fact>([
      ...(bill.preview.facts ?? []),
      showsTime && effect.time && fact("time", timeNote(effect.time)),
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
      const shown = result.goesOff ? present([...changed, retimed && note("effect.time", { time: retimed })]) : [];
      return {
        change: { ...paid.change, ...after.change } as Change & PoolChange,
        // A collapse takes every hit point, those just paid among them.
        toll: { ...paid.toll, ...after.toll },
        lines: [
          ...paid.lines,
          ...shown.map((difference) => note("card.sentence", { words: difference })),
          ...(after.lines ?? []),
        ],
        balance: paid.balance,
        result,
      };
    },
  };
}
