import { SLOTS } from "../../model/house-rules";
import { slotQuote } from "../../model/plain-quotes";
import type { Ruleset } from "../../model/ruleset";
import { strainOptions, type StrainOptions } from "../../model/strain";

/** The system's own slots. It is in play only for a caster who has custom rules or fatigue on top of them. */
export const slots: Ruleset<StrainOptions> = {
  id: SLOTS,
  options: strainOptions(),
  keepsSlots: true,
  stateFields: {},
  changeFields: {},

  covers: () => true,
  pays: () => false,
  apply: (state) => state,

  quote: (ctx, spell, { level }, terms) => slotQuote(ctx, spell, level, terms),
  actions: {},

  summary: () => ({}),
  describe: () => [],
};
