import type { Ruleset } from "../../model/ruleset";
import { sameData } from "../../model/stored";
import { rollMissingLevels, setRolls } from "../pools/level-dice";
import { describePool, isDrained } from "../pools/pool";
import { attunement, learn, study } from "./book";
import { choices, quote } from "./cast";
import { manaOptions, type ManaOptions } from "./options";
import { hourlyRates, recoveryFacts, shared } from "./pool";
import { apply, changeFields, elapse, stateFields, type ManaChange, type ManaState } from "./state";

/** Yarivandel's mana and fatigue, written for AD&D second edition. */
export const mana: Ruleset<ManaOptions, ManaState, ManaChange> = {
  ...shared,
  options: manaOptions,
  stateFields,
  changeFields,
  inherited: ["rolls", "held", "lessons"],

  covers: ({ calling, progression }) => calling === "wizard" && progression === "full",
  // In AD&D even a cantrip that costs nothing is tiring.
  pays: (ctx, spell, level) =>
    shared.pays(ctx, spell, level) || (level === 0 && spell.source === "book" && ctx.caster.edition === "adnd"),

  apply,
  elapse,
  recoveryParameters(ctx) {
    const rates = hourlyRates(ctx);
    return sameData(rates, ctx.state.rates) ? undefined : { rates };
  },
  isTicking: ({ state }) => isDrained(state),
  levelUp: rollMissingLevels,

  choices,
  quote,
  actions: { ...shared.actions, setRolls, study, learn },

  summary: (ctx) => ({ ...shared.summary(ctx), facts: recoveryFacts(ctx) }),
  preparation: (ctx) => (ctx.caster.edition === "adnd" ? attunement(ctx) : undefined),
  describe: describePool,
};
