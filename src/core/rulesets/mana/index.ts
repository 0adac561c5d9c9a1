import { rollMissingLevels, setRolls } from "../pools/level-dice";
import { describePool, isDrained } from "../pools/pool";
import type { Ruleset } from "../../model/ruleset";
import { sameData } from "../../model/stored";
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

  covers: ({ calling, progression }) => calling === "wizard" && progression === "full",
  // In AD&D even a cantrip that costs nothing is tiring.
  pays: (scene, spell, level) =>
    shared.pays(scene, spell, level) || (level === 0 && spell.source === "book" && scene.caster.edition === "adnd"),

  apply,
  elapse,
  terms(scene) {
    const rates = hourlyRates(scene);
    return sameData(rates, scene.state.rates) ? undefined : { rates };
  },
  isTicking: ({ state }) => isDrained(state),
  levelUp: rollMissingLevels,

  choices,
  quote,
  actions: { ...shared.actions, setRolls, study, learn },

  summary: (scene) => ({ ...shared.summary(scene), facts: recoveryFacts(scene) }),
  memory: (scene) => (scene.caster.edition === "adnd" ? attunement(scene) : undefined),
  describe: describePool,
};
