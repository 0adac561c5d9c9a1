import { durationPhrase, HOUR } from "../../model/casting-time";
import { compact, fact, phrase, type Fact } from "../../model/phrase";
import type { Ruleset } from "../../model/ruleset";
import { stretchOf } from "../../model/shared-state";
import { sameData } from "../../model/stored";
import { rollMissingLevels, setRolls } from "../pools/level-dice";
import { describePool, isDrained } from "../pools/pool";
import { forgottenLevels, memoryOf, study } from "./book";
import { choices, overreaches, quote, specialisation } from "./cast";
import { defend } from "./defence";
import { spellPointOptions, type SpellPointOptions } from "./options";
import { shared, sleepTerms } from "./pool";
import type { SpellPointChange, SpellPointContext, SpellPointState } from "./state";
import { apply, changeFields, elapse, stateFields } from "./state";

function facts(ctx: SpellPointContext): Fact[] {
  const { body, caster, options, state } = ctx;
  const toSleep = options.sleepHours * HOUR - stretchOf(body, "sleeping");
  const forgotten = forgottenLevels(ctx);
  const { castsPerTwoRounds: casts } = specialisation(ctx);
  return compact([
    isDrained(state) && fact("fullIn", phrase("fact.ofSleep", { time: durationPhrase(toSleep, caster.round) })),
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
  inherited: ["rolls", "held"],

  covers: ({ calling, progression }, edition) => progression === "full" && (edition === "5e" || calling !== "other"),
  pays: (ctx, spell, level) =>
    spell.source === "scroll"
      ? ctx.caster.edition === "adnd" && overreaches(ctx, spell, level)
      : shared.pays(ctx, spell, level),

  apply,
  elapse,
  recoveryParameters(ctx) {
    const sleep = sleepTerms(ctx);
    return sameData(sleep, ctx.state.sleep) ? undefined : { sleep };
  },
  isTicking: ({ state, body, options }) => (isDrained(state) && body.activity === "sleeping") || options.forgetting,
  levelUp: rollMissingLevels,

  choices,
  quote,
  actions: { ...shared.actions, setRolls, study, defend },

  summary: (ctx) => ({ ...shared.summary(ctx), facts: facts(ctx) }),
  preparation: (ctx) => (ctx.caster.edition === "adnd" ? memoryOf(ctx) : undefined),
  describe: describePool,
};
