import { ACTIVITIES, activityOf } from "../../model/shared-state";
import { scoreOf } from "../../model/caster";
import { durationNote, HOUR } from "../../model/casting-time";
import { modify } from "../../model/modifier";
import { fact, note, present, type Fact } from "../../model/phrase";
import { levelPoints } from "../pools/level-dice";
import { pointRules } from "../pools/point-ruleset";
import { cellFor } from "../../model/tables";
import type { ManaOptions } from "./options";
import type { ManaScene, ManaState } from "./state";

export const { pool, ...shared } = pointRules<ManaOptions, ManaState>("mana", (scene) => {
  const { caster, options } = scene;
  const perLevel = cellFor(options.intelligenceBonus, scoreOf(caster, "int"));
  return {
    base: levelPoints(scene),
    bonus: perLevel * Math.min(caster.level, options.bonusLevels),
    schoolShare: caster.school ? options.schoolPercent / 100 : 0,
  };
});

/** Mana an hour in each activity: the greater of a flat amount and a share of both pools. */
export function hourlyRates(scene: ManaScene): number[] {
  const { caster, options } = scene;
  const current = pool(scene);
  const max = current.refusal ? 0 : current.max + current.schoolMax;
  return ACTIVITIES.map((_activity, index) => {
    const rate = Math.max(options.recoveryFlat[index] ?? 0, (max * (options.recoveryPercent[index] ?? 0)) / 100);
    return rate > 0 ? Math.max(0, modify(rate, caster.modifiers, "recovery")) : 0;
  });
}

export function recoveryFacts({ state, body, caster }: ManaScene): Fact[] {
  const rate = state.rates[ACTIVITIES.indexOf(activityOf(body))] ?? 0;
  const missing = state.spent + (caster.school ? state.schoolSpent : 0);
  return present([
    fact("recovery", rate > 0 ? note("fact.perHour", { rate: Number(rate.toFixed(2)) }) : note("fact.none")),
    missing > 0 && rate > 0 && fact("fullIn", durationNote((missing / rate) * HOUR, caster.round)),
  ]);
}
