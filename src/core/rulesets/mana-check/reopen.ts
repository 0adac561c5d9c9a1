import { phrase, refuse, type Refused } from "../../model/phrase";
import { areSlotLevels } from "../../model/quote";
import { fixedOutcome, type Action, type Outcome, type PlanOrRefusal } from "../../model/ruleset";
import { checkFor, gateNote, levelsBehind, rollCheck } from "./check";
import type { CheckOptions } from "./options";
import type { CheckChange, CheckContext, CheckGroup, CheckState } from "./state";

type CheckAction = Action<CheckOptions, CheckState, CheckChange>;
type Price = Pick<Outcome<CheckChange>, "change" | "toll">;

/** One way to reopen a closed gate. */
interface ReopenMethod {
  /** The gates that it can be tried on now. */
  gates(ctx: CheckContext): CheckGroup[];
  label(ctx: CheckContext, gate: CheckGroup): { code: string; count?: number };
  price(ctx: CheckContext, gate: CheckGroup): Price | Refused;
  rerolls(ctx: CheckContext): boolean;
  gmOnly?: boolean;
}

function reopening(ctx: CheckContext, gate: CheckGroup, price: Price, rerolls: boolean): PlanOrRefusal<CheckChange> {
  return {
    async resolve(dice) {
      const passed = !rerolls || (await rollCheck(checkFor(ctx, gate), dice));
      return {
        toll: price.toll,
        change: { ...price.change, reopen: passed ? gate.id : undefined },
        lines: [phrase(passed ? "card.reopened" : "card.stillClosed", { what: gateNote(ctx, gate) })],
      };
    },
  };
}

const remedy = (way: ReopenMethod): CheckAction => ({
  gmOnly: way.gmOnly,
  buttons: (ctx) =>
    way.gates(ctx).map((gate) => {
      const { code, count = 0 } = way.label(ctx, gate);
      const label = phrase(code, { what: gateNote(ctx, gate), count });
      return { label, input: { target: gate.id }, onCard: !way.gmOnly };
    }),
  plan(ctx, { target }) {
    const gate = way.gates(ctx).find(({ id }) => id === target);
    if (!gate) return refuse("cannotReopen");
    const price = way.price(ctx, gate);
    return "refusal" in price ? price : reopening(ctx, gate, price, way.rerolls(ctx));
  },
});

const afterShortRest = ({ state }: CheckContext, allowed: boolean): CheckGroup[] =>
  allowed && state.afterRest ? state.closed : [];

const hitDiceFor = (ctx: CheckContext, gate: CheckGroup): number => Math.max(...levelsBehind(ctx, gate));

const hitDice = remedy({
  gates: (ctx) => afterShortRest(ctx, ctx.options.hitDice),
  label: (ctx, gate) => ({ code: "action.hitDice", count: hitDiceFor(ctx, gate) }),
  rerolls: () => false,
  price(ctx, gate) {
    const { caster, state } = ctx;
    const count = hitDiceFor(ctx, gate);
    const available = caster.hitDice ?? caster.level - state.hitDice;
    if (count > available) return refuse("hitDice", { count, available });
    return caster.hitDice === undefined ? { change: { hitDice: count } } : { change: {}, toll: { hitDice: count } };
  },
});

export function recoveriesLeft({ caster, options, state }: CheckContext): number {
  if (!caster.arcaneRecovery || options.arcaneRecovery === "off") return 0;
  return (caster.level >= options.secondRecoveryFrom ? 2 : 1) - state.recoveries;
}

const arcaneRecovery = remedy({
  gates: (ctx) => afterShortRest(ctx, recoveriesLeft(ctx) > 0),
  label: ({ options }) => ({ code: `action.arcaneRecovery.${options.arcaneRecovery}` }),
  rerolls: ({ options }) => options.arcaneRecovery === "reroll",
  price(ctx, gate) {
    const { caster, options } = ctx;
    const most = Math.floor(caster.level / options.flatRecoveryDivisor);
    const tooHigh = options.arcaneRecovery === "flat" && Math.min(...levelsBehind(ctx, gate)) > most;
    return tooHigh ? refuse("recoveryLevel", { most }) : { change: { recovery: true } };
  },
});

const reroll = remedy({
  gates: ({ caster, options, state }) =>
    options.sorceryReroll && caster.sorceryPoints !== undefined
      ? state.closed.filter(({ id }) => id === state.justClosed)
      : [],
  label: (_scene, gate) => ({ code: "action.reroll", count: gate.level }),
  rerolls: () => true,
  price: ({ caster: { sorceryPoints: points = 0 } }, { level: price }) =>
    price > points
      ? { refusal: phrase("why.sorceryShort", { price, points }) }
      : { change: {}, toll: { sorceryPoints: price } },
});

const reopen = remedy({
  gmOnly: true,
  gates: ({ state }) => state.closed,
  label: () => ({ code: "action.reopen" }),
  rerolls: () => false,
  price: () => ({ change: {} }),
});

/** A feature that restores a slot grants one cast of that level with no check. */
const restoreSlots: CheckAction = {
  plan: (_scene, { levels = [] }) =>
    areSlotLevels(levels)
      ? fixedOutcome({ grant: levels }, ...levels.map((level) => phrase("card.granted", { level })))
      : refuse("badAmount"),
};

export const actions = { hitDice, arcaneRecovery, reroll, reopen, restoreSlots };
