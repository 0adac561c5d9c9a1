import { phrase, refuse } from "../../model/phrase";
import type { Action } from "../../model/ruleset";
import { balancePhrase, unitOf } from "../pools/pool";
import type { SpellPointOptions } from "./options";
import { pool } from "./pool";
import type { SpellPointChange, SpellPointContext, SpellPointState } from "./state";

const usedThisRound = ({ body }: SpellPointContext): number => body.timers.defence?.amount ?? 0;

/** Points on one save against magic, +1 each, up to the caster's level in a round. */
export const defend: Action<SpellPointOptions, SpellPointState, SpellPointChange> = {
  most(ctx) {
    const current = pool(ctx);
    if (current.refusal || ctx.caster.surprised || ctx.body.dead) return 0;
    return Math.max(0, Math.min(current.value, ctx.caster.level - usedThisRound(ctx)));
  },

  // Some AD&D systems have no save that we could add a field to.
  buttons: (ctx) =>
    ctx.caster.edition === "adnd" && defend.most?.(ctx)
      ? [{ label: phrase("action.defend"), input: { amount: 1 } }]
      : [],

  plan(ctx, { amount = 0 }) {
    const { caster, body } = ctx;
    const current = pool(ctx);
    const used = usedThisRound(ctx);
    if (current.refusal) return current;
    if (!Number.isInteger(amount) || amount < 1) return refuse("badAmount");
    if (body.dead) return refuse("dead");
    if (caster.surprised) return refuse("surprised");
    if (used + amount > caster.level) return refuse("defenceLimit", { most: caster.level, used });
    if (amount > current.value)
      return refuse("cannotSpend", { cost: amount, available: current.value, pool: unitOf(current, amount) });
    const defence = { left: body.timers.defence?.left ?? caster.round, amount: used + amount };
    return {
      resolve: () => ({
        change: { spend: amount, timers: { defence } },
        lines: [phrase("card.defended", { points: amount, pool: unitOf(current, amount) })],
        balance: [balancePhrase(current, amount)],
      }),
    };
  },
};
