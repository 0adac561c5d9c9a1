import { sum } from "es-toolkit";
import type { RuleContext, Ruleset } from "./ruleset";

export interface Points {
  value: number;
  max: number;
}

/** A caster's pools together. Both numbers are 0 under a ruleset that has none. */
export function pointsOf(ruleset: Ruleset, ctx: RuleContext): Points {
  const pools = ruleset.pools?.(ctx) ?? [];
  return { value: sum(pools.map(({ value }) => value)), max: sum(pools.map(({ max }) => max)) };
}
