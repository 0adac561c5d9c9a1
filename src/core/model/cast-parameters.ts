import { timePhrase } from "./casting-time";
import type { Spell } from "./creature";
import { compact, phrase, signed, type Phrase } from "./phrase";
import type { CastParameters, RuleContext } from "./ruleset";
import { baseParameters } from "./spell";
import { sameData } from "./stored";

/** What changes a cast from the spell as written under any ruleset, and how a card says so. */

/** The best row of Jo'Mase's casting specialisation that the caster meets. */
export function specialisation({ caster, options }: RuleContext) {
  const ranks = options.castingMastery ? options.castingRanks : [];
  const row = ranks.findLast(([level = 0, slots = 0]) => caster.level >= level && caster.castingSlots >= slots);
  const [, , castsPerTwoRounds = 0, perDie = 0, savePenalty = 0] = row ?? [];
  return { castsPerTwoRounds, perDie, savePenalty };
}

/** Adds casting specialisation. Its damage bonus adds to a boost's, but of the two save penalties the greater stands. */
export function specialised(ctx: RuleContext, cast: CastParameters): CastParameters {
  const { perDie, savePenalty } = specialisation(ctx);
  return { ...cast, perDie: cast.perDie + perDie, savePenalty: Math.max(cast.savePenalty, savePenalty) };
}

/** With more casting levels, which on fifth edition are steps of the spell's own scaling, and a higher DC. */
export const boosted = ({ caster }: RuleContext, cast: CastParameters, levels: number, dc: number): CastParameters => ({
  ...cast,
  casterLevel: Math.max(1, cast.casterLevel + levels),
  extraScaling: caster.edition === "5e" ? Math.max(0, cast.extraScaling + levels) : 0,
  savePenalty: cast.savePenalty + dc,
});

/** Each way in which the cast differed from the spell as written. What the spell cannot use is not claimed. */
export function parameterLines(ctx: RuleContext, spell: Spell, cast: CastParameters): Phrase[] {
  const { level, casterLevel, extraScaling, savePenalty, perDie, time } = cast;
  const plain = baseParameters(ctx, spell, level);
  const fifth = ctx.caster.edition === "5e";
  return compact([
    !fifth && casterLevel !== plain.casterLevel && phrase("card.casterLevel", { level: casterLevel }),
    spell.scales !== false && extraScaling > 0 && phrase("card.scaling", { level: level + extraScaling }),
    spell.hasSave !== false &&
      savePenalty !== 0 &&
      phrase(fifth ? "card.dc" : "card.saves", { amount: signed(fifth ? savePenalty : -savePenalty) }),
    spell.hasDamage !== false && perDie > 0 && phrase("card.perDie", { amount: perDie }),
    time && !sameData(time, plain.time) && phrase("card.time", { time: timePhrase(time) }),
  ]);
}
