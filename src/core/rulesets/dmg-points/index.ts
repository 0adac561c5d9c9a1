import { hasSlots } from "../../model/creature";
import { levelRefusal } from "../../model/plain-quotes";
import type { Ruleset } from "../../model/ruleset";
import { pointOptions, type PointOptions } from "../pools/options";
import { quotePoints } from "../pools/point-cast";
import { pointRules } from "../pools/point-ruleset";
import { changePool, poolChangeFields, poolFields, type PoolChange, type PoolState } from "../pools/pool";

const { pool, ...shared } = pointRules<PointOptions, PoolState>("dmg-points", () => ({ base: 0 }));

/** The spell point variant of the fifth edition Dungeon Master's Guide. */
export const dmgPoints: Ruleset<PointOptions, PoolState, PoolChange> = {
  ...shared,
  options: pointOptions({
    costs: [0, 2, 3, 5, 6, 7, 9, 10, 11, 13],
    maxTable: [4, 6, 14, 17, 27, 32, 38, 44, 57, 64, 73, 73, 83, 83, 94, 94, 107, 114, 123, 133],
    repeats: "once",
  }),
  stateFields: poolFields,
  changeFields: poolChangeFields,

  covers: hasSlots,
  apply: changePool,
  rest: (ctx, kind, seconds) =>
    shared.rest(ctx, kind, seconds) ?? (kind === "long" ? { change: { refill: true } } : undefined),

  quote: (ctx, spell, { level }, terms) =>
    quotePoints(ctx, pool(ctx), { spell, level, terms }, { ...levelRefusal(ctx, spell, level, terms) }),
};
