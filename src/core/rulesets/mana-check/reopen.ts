import { areSlotLevels } from "../../model/quote";
import { note, refuse, type Refused } from "../../model/phrase";
import { settled, type Action, type Outcome, type Verdict } from "../../model/ruleset";
import { checkFor, gateNote, levelsBehind, rollCheck } from "./check";
import type { CheckOptions } from "./options";
import type { CheckChange, CheckScene, CheckState, Gate } from "./state";

type CheckAction = Action<CheckOptions, CheckState, CheckChange>;
type Price = Pick<Outcome<CheckChange>, "change" | "toll">;

/** One way to reopen a closed gate. */
interface Remedy {
  /** The gates that it can be tried on now. */
  gates(scene: CheckScene): Gate[];
  label(scene: CheckScene, gate: Gate): { code: string; count?: number };
  price(scene: CheckScene, gate: Gate): Price | Refused;
  rerolls(scene: CheckScene): boolean;
  gmOnly?: boolean;
}

function reopening(scene: CheckScene, gate: Gate, price: Price, rerolls: boolean): Verdict<CheckChange> {
  return {
    async resolve(dice) {
      const passed = !rerolls || (await rollCheck(checkFor(scene, gate), dice));
      return {
        toll: price.toll,
        change: { ...price.change, reopen: passed ? gate.id : undefined },
        lines: [note(passed ? "card.reopened" : "card.stillClosed", { what: gateNote(scene, gate) })],
      };
    },
  };
}

const remedy = (way: Remedy): CheckAction => ({
  gmOnly: way.gmOnly,
  offers: (scene) =>
    way.gates(scene).map((gate) => {
      const { code, count = 0 } = way.label(scene, gate);
      const label = note(code, { what: gateNote(scene, gate), count });
      return { label, input: { target: gate.id }, onCard: !way.gmOnly };
    }),
  plan(scene, { target }) {
    const gate = way.gates(scene).find(({ id }) => id === target);
    if (!gate) return refuse("cannotReopen");
    const price = way.price(scene, gate);
    return "refusal" in price ? price : reopening(scene, gate, price, way.rerolls(scene));
  },
});

const afterShortRest = ({ state }: CheckScene, allowed: boolean): Gate[] =>
  allowed && state.afterRest ? state.closed : [];

const hitDiceFor = (scene: CheckScene, gate: Gate): number => Math.max(...levelsBehind(scene, gate));

const hitDice = remedy({
  gates: (scene) => afterShortRest(scene, scene.options.hitDice),
  label: (scene, gate) => ({ code: "action.hitDice", count: hitDiceFor(scene, gate) }),
  rerolls: () => false,
  price(scene, gate) {
    const { caster, state } = scene;
    const count = hitDiceFor(scene, gate);
    const available = caster.hitDice ?? caster.level - state.hitDice;
    if (count > available) return refuse("hitDice", { count, available });
    return caster.hitDice === undefined ? { change: { hitDice: count } } : { change: {}, toll: { hitDice: count } };
  },
});

export function recoveriesLeft({ caster, options, state }: CheckScene): number {
  if (!caster.arcaneRecovery || options.arcaneRecovery === "off") return 0;
  return (caster.level >= options.secondRecoveryFrom ? 2 : 1) - state.recoveries;
}

const arcaneRecovery = remedy({
  gates: (scene) => afterShortRest(scene, recoveriesLeft(scene) > 0),
  label: ({ options }) => ({ code: `action.arcaneRecovery.${options.arcaneRecovery}` }),
  rerolls: ({ options }) => options.arcaneRecovery === "reroll",
  price(scene, gate) {
    const { caster, options } = scene;
    const most = Math.floor(caster.level / options.flatRecoveryDivisor);
    const tooHigh = options.arcaneRecovery === "flat" && Math.min(...levelsBehind(scene, gate)) > most;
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
      ? { refusal: note("why.sorceryShort", { price, points }) }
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
      ? settled({ grant: levels }, ...levels.map((level) => note("card.granted", { level })))
      : refuse("badAmount"),
};

export const actions = { hitDice, arcaneRecovery, reroll, reopen, restoreSlots };
