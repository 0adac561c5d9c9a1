import { note, refuse } from "../../model/phrase";
import { balanceNote, unitOf } from "../pools/pool";
import type { Action } from "../../model/ruleset";
import type { SpellPointOptions } from "./options";
import { pool } from "./pool";
import type { SpellPointChange, SpellPointScene, SpellPointState } from "./state";

const usedThisRound = ({ body }: SpellPointScene): number => body.timers.defence?.amount ?? 0;

/** Points on one save against magic, +1 each, up to the caster's level in a round. */
export const defend: Action<SpellPointOptions, SpellPointState, SpellPointChange> = {
  most(scene) {
    const current = pool(scene);
    if (current.refusal || scene.caster.surprised || scene.body.dead) return 0;
    return Math.max(0, Math.min(current.value, scene.caster.level - usedThisRound(scene)));
  },

  // Some AD&D systems have no save that we could add a field to.
  offers: (scene) =>
    scene.caster.edition === "adnd" && defend.most?.(scene)
      ? [{ label: note("action.defend"), input: { amount: 1 } }]
      : [],

  plan(scene, { amount = 0 }) {
    const { caster, body } = scene;
    const current = pool(scene);
    const used = usedThisRound(scene);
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
        lines: [note("card.defended", { points: amount, pool: unitOf(current, amount) })],
        balance: [balanceNote(current, amount)],
      }),
    };
  },
};
