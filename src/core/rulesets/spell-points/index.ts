import { durationPhrase, HOUR } from "../../model/casting-time";
import { hasSlots } from "../../model/creature";
import { compact, fact, phrase } from "../../model/phrase";
import type { Ruleset, Summary } from "../../model/ruleset";
import { stretchOf } from "../../model/shared-state";
import { sameData } from "../../model/stored";
import { levelDiceActions, levelDiceViews, rollMissingLevels } from "../pools/level-dice";
import { isDrained } from "../pools/pool";
import { hasHourly } from "../pools/recovery";
import { forgottenLevels, preparationOf, study } from "./book";
import { choices, overreaches, quote } from "./cast";
import { defend } from "./defence";
import { spellPointOptions, type SpellPointOptions } from "./options";
import { shared, sleepParameters } from "./pool";
import type { SpellPointChange, SpellPointContext, SpellPointState } from "./state";
import { apply, changeFields, elapse, stateFields } from "./state";

function summary(ctx: SpellPointContext): Summary {
  const { body, caster, options, state } = ctx;
  const own = shared.summary(ctx);
  const toSleep = durationPhrase(options.sleepHours * HOUR - stretchOf(body, "sleeping"), caster.round);
  const forgotten = forgottenLevels(ctx);
  return {
    ...own,
    levelDice: levelDiceViews(ctx),
    uses: { school: true, pace: true },
    facts: compact([
      ...(own.facts ?? []),
      isDrained(state) && !hasHourly(ctx) && fact("fullIn", phrase("fact.ofSleep", { time: toSleep })),
      forgotten.length > 0 && fact("forgotten", phrase("fact.list", { items: forgotten })),
    ]),
  };
}

/** Jo'Mase the Wizard's spell points, written for AD&D second edition. */
export const spellPoints: Ruleset<SpellPointOptions, SpellPointState, SpellPointChange> = {
  ...shared,
  options: spellPointOptions,
  stateFields,
  changeFields,
  inherited: ["rolls", "held", "heldAt"],

  covers: (casting, edition) => casting.progression === "full" && hasSlots(casting, edition),
  pays: (ctx, spell, level) =>
    spell.source === "scroll"
      ? ctx.caster.edition === "adnd" && overreaches(ctx, spell, level)
      : shared.pays(ctx, spell, level),

  apply,
  elapse,
  recoveryParameters(ctx) {
    const sleep = sleepParameters(ctx);
    const hourly = shared.recoveryParameters(ctx);
    return sameData(sleep, ctx.state.sleep) ? hourly : { ...hourly, sleep };
  },
  isTicking: (ctx) =>
    shared.isTicking(ctx) || (isDrained(ctx.state) && ctx.body.activity === "sleeping") || ctx.options.forgetting,
  levelUp: rollMissingLevels,

  choices,
  quote,
  actions: { ...shared.actions, ...levelDiceActions, study, defend },

  summary,
  preparation: (ctx) => (ctx.caster.edition === "adnd" ? preparationOf(ctx) : undefined),
};
