import { highestOfAll } from "../../model/caster";
import { hasSlots } from "../../model/creature";
import { refuse } from "../../model/phrase";
import { freeQuote, levelRefusal } from "../../model/plain-quotes";
import type { Ruleset } from "../../model/ruleset";
import { strainOptions, type StrainOptions } from "../../model/strain";
import { range } from "../../model/tables";

/** Nothing pays, and the caster's highest spell level is the only limit. Custom rules supply the rest. */
export const free: Ruleset<StrainOptions> = {
  id: "free",
  options: strainOptions(),
  stateFields: {},
  changeFields: {},

  covers: hasSlots,
  pays: (_ctx, spell, level) => spell.source !== "scroll" && level > 0,
  apply: (state) => state,

  quote: (ctx, spell, { level }, terms) => levelRefusal(ctx, spell, level, terms) ?? freeQuote(ctx, spell, level),
  actions: { restoreSlots: { plan: () => refuse("noSlotsToRestore") } },

  summary: (ctx) => ({ open: range(1, highestOfAll(ctx)) }),
  describe: () => [],
};
