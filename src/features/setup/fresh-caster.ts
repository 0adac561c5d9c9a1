import type { Dice } from "../../core/model/ruleset";
import type { SharedChange } from "../../core/model/shared-state";
import { RULESETS } from "../../core/rulesets";
import { withChange, type CasterSnapshot } from "../../core/service/reader";

const RESTED: SharedChange & { refill: true } = { rest: "long", refill: true };

/** The caster at the start of a day, with any level dice still due fallen at one end of their range. Nothing is saved. */
export async function freshCaster(snapshot: CasterSnapshot, end: "min" | "max"): Promise<CasterSnapshot> {
  const { ruleset, ctx } = snapshot;
  const loaded: Dice = {
    roll: (formula) => Promise.resolve({ total: ctx.formulaRange(formula)?.[end] ?? 0, faces: [] }),
    save: () => Promise.resolve({ success: end === "max" }),
  };
  const levelled = await ruleset.levelUp?.(ctx)?.resolve(loaded);
  return withChange(snapshot, { ...levelled?.change, ...RESTED }, RULESETS);
}
