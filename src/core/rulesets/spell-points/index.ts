import { stretchOf } from "../../model/shared-state";
import { durationNote, HOUR } from "../../model/casting-time";
import { fact, note, present, type Fact } from "../../model/phrase";
import { rollMissingLevels, setRolls } from "../pools/level-dice";
import { describePool, isDrained } from "../pools/pool";
import type { Ruleset } from "../../model/ruleset";
import { sameData } from "../../model/stored";
import { forgottenLevels, memoryOf, study } from "./book";
import { choices, overreaches, quote, specialisation } from "./cast";
import { defend } from "./defence";
import { spellPointOptions, type SpellPointOptions } from "./options";
import { shared, sleepTerms } from "./pool";
import { apply, changeFields, elapse, stateFields } from "./state";
import type { SpellPointChange, SpellPointScene, SpellPointState } from "./state";

function facts(scene: SpellPointScene): Fact[] {
  const { body, caster, options, state } = scene;
  const toSleep = options.sleepHours * HOUR - stretchOf(body, "sleeping");
  const forgotten = forgottenLevels(scene);
  const { castsPerTwoRounds: casts } = specialisation(scene);
  return present([
    isDrained(state) && fact("fullIn", note("fact.ofSleep", { time: durationNote(toSleep, caster.round) })),
    forgotten.length > 0 && fact("forgotten", forgotten.join(", ")),
    casts > 0 && fact("castsPerRound", casts % 2 === 0 ? casts / 2 : `${casts}/2`),
  ]);
}

/** Jo'Mase the Wizard's spell points, written for AD&D second edition. */
export const spellPoints: Ruleset<SpellPointOptions, SpellPointState, SpellPointChange> = {
  ...shared,
  options: spellPointOptions,
  stateFields,
  changeFields,

  covers: ({ calling, progression }, edition) => progression === "full" && (edition === "5e" || calling !== "other"),
  pays: (scene, spell, level) =>
    spell.source === "scroll"
      ? scene.caster.edition === "adnd" && overreaches(scene, spell, level)
      : shared.pays(scene, spell, level),

  apply,
  elapse,
  terms(scene) {
    const sleep = sleepTerms(scene);
    return sameData(sleep, scene.state.sleep) ? undefined : { sleep };
  },
  isTicking: ({ state, body, options }) => (isDrained(state) && body.activity === "sleeping") || options.forgetting,
  levelUp: rollMissingLevels,

  choices,
  quote,
  actions: { ...shared.actions, setRolls, study, defend },

  summary: (scene) => ({ ...shared.summary(scene), facts: facts(scene) }),
  memory: (scene) => (scene.caster.edition === "adnd" ? memoryOf(scene) : undefined),
  describe: describePool,
};
