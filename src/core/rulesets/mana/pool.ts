import { scoreOf } from "../../model/caster";
import { durationPhrase, HOUR } from "../../model/casting-time";
import { modify } from "../../model/modifier";
import { compact, fact, phrase, type Fact } from "../../model/phrase";
import { paceOf, PACES } from "../../model/shared-state";
import { cellFor } from "../../model/tables";
import { levelPoints } from "../pools/level-dice";
import { pointRules } from "../pools/point-ruleset";
import type { ManaOptions } from "./options";
import type { ManaContext, ManaState } from "./state";

export const { pool, ...shared } = pointRules<ManaOptions, ManaState>("mana", (ctx) => {
  const { caster, options } = ctx;
  const perLevel = cellFor(options.intelligenceBonus, scoreOf(caster, "int"));
  return {
    base: levelPoints(ctx),
    bonus: perLevel * Math.min(caster.level, options.bonusLevels),
    schoolShare: caster.school ? options.schoolPercent / 100 : 0,
  };
});

/** Mana an hour in each activity: the greater of a flat amount and a share of both pools. */
export function hourlyRates(ctx: ManaContext): number[] {
  const { caster, options } = ctx;
  const current = pool(ctx);
  const max = current.refusal ? 0 : current.max + current.schoolMax;
  return PACES.map((_activity, index) => {
    const rate = Math.max(options.recoveryFlat[index] ?? 0, (max * (options.recoveryPercent[index] ?? 0)) / 100);
    return rate > 0 ? Math.max(0, modify(rate, caster.modifiers, "recovery")) : 0;
  });
}

export function recoveryFacts({ state, body, caster }: ManaContext): Fact[] {
  const rate = state.rates[PACES.indexOf(paceOf(body))] ?? 0;
  const missing = state.spent + (caster.school ? state.schoolSpent : 0);
  return compact([
    fact("recovery", rate > 0 ? phrase("fact.perHour", { rate: Number(rate.toFixed(2)) }) : phrase("fact.none")),
    missing > 0 && rate > 0 && fact("fullIn", durationPhrase((missing / rate) * HOUR, caster.round)),
  ]);
}
