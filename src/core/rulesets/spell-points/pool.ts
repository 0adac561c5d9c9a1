import { sum } from "es-toolkit";
import { scoreOf, slotsFor } from "../../model/caster";
import { HOUR } from "../../model/casting-time";
import type { CastingClass } from "../../model/creature";
import { modify } from "../../model/modifier";
import { cellFor } from "../../model/tables";
import { levelPoints } from "../pools/level-dice";
import { pointRules } from "../pools/point-ruleset";
import { wholePoints } from "../pools/pool";
import { hasHourly } from "../pools/recovery";
import type { SpellPointOptions } from "./options";
import type { SpellPointContext, SpellPointState } from "./state";

/** A multi-class caster uses the better ability. A dual-class one keeps what the old class earned. */
function abilityPoints({ caster, options }: SpellPointContext): number {
  const perLevel = ({ ability }: CastingClass) => cellFor(options.abilityBonus, scoreOf(caster, ability));
  const former = caster.classes.filter((each) => each.former);
  const current = caster.classes.filter((each) => !each.former);
  const levels = former.length > 0 ? (current[0]?.level ?? 0) : caster.level;
  return levels * Math.max(0, ...current.map(perLevel)) + sum(former.map((each) => each.level * perLevel(each)));
}

export const { pool, ...shared } = pointRules<SpellPointOptions, SpellPointState>("spell-points", (ctx) => {
  const { caster, options } = ctx;
  const earned = levelPoints(ctx) + abilityPoints(ctx) + (caster.school ? options.specialistBonus * caster.level : 0);
  const least = options.minimumPool ? sum(slotsFor(ctx).map((slots, index) => slots * (index + 1))) : 0;
  return { base: Math.max(earned, least) };
});

export function sleepParameters(ctx: SpellPointContext): NonNullable<SpellPointState["sleep"]> {
  const { caster, options } = ctx;
  const current = pool(ctx);
  const share = Math.max(1, wholePoints(((current.refusal ? 0 : current.max) * options.napPercent) / 100));
  return {
    nap: options.napHours * HOUR,
    night: options.sleepHours * HOUR,
    napPoints: options.napPercent > 0 ? wholePoints(modify(share, caster.modifiers, "recovery")) : 0,
    forgets: options.forgetting,
    ...(hasHourly(ctx) && { replaced: true }),
  };
}
