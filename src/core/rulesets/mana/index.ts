import type { Ruleset } from "../../model/ruleset";
import { levelDiceActions, levelDiceViews, rollMissingLevels } from "../pools/level-dice";
import { attunement, learn, study } from "./book";
import { choices, quote } from "./cast";
import { manaOptions, type ManaOptions } from "./options";
import { shared } from "./pool";
import { apply, changeFields, elapse, stateFields, type ManaChange, type ManaState } from "./state";

/** Yarivandel's mana and fatigue, written for AD&D second edition. */
export const mana: Ruleset<ManaOptions, ManaState, ManaChange> = {
  ...shared,
  options: manaOptions,
  stateFields,
  changeFields,
  inherited: ["rolls", "held", "heldAt", "lessons"],

  covers: ({ calling, progression }) => calling === "wizard" && progression === "full",
  // In AD&D even a cantrip that costs nothing is tiring.
  pays: (ctx, spell, level) =>
    shared.pays(ctx, spell, level) || (level === 0 && spell.source === "book" && ctx.caster.edition === "adnd"),

  apply,
  elapse,
  levelUp: rollMissingLevels,

  choices,
  quote,
  actions: { ...shared.actions, ...levelDiceActions, study, learn },

  summary: (ctx) => ({ ...shared.summary(ctx), levelDice: levelDiceViews(ctx), uses: { school: true, pace: true } }),
  preparation: (ctx) => (ctx.caster.edition === "adnd" ? attunement(ctx) : undefined),
};
