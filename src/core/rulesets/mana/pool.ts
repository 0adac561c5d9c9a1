import { scoreOf } from "../../model/caster";
import { cellFor } from "../../model/tables";
import { levelPoints } from "../pools/level-dice";
import { pointRules } from "../pools/point-ruleset";
import type { Capacity } from "../pools/pool";
import type { ManaOptions } from "./options";
import type { ManaContext, ManaState } from "./state";

function capacity(ctx: ManaContext): Capacity {
  const { caster, options } = ctx;
  const perLevel = cellFor(options.intelligenceBonus, scoreOf(caster, "int"));
  return {
    base: levelPoints(ctx),
    bonus: perLevel * Math.min(caster.level, options.bonusLevels),
    schoolShare: caster.school ? options.schoolPercent / 100 : 0,
  };
}

/** Mana an hour at each pace: the greater of a flat amount and a share of both pools. */
const rates = ({ recoveryFlat, recoveryPercent }: ManaOptions, max: number): number[] =>
  recoveryFlat.map((flat, index) => Math.max(flat, (max * (recoveryPercent[index] ?? 0)) / 100));

export const { pool, ...shared } = pointRules<ManaOptions, ManaState>("mana", capacity, rates);
