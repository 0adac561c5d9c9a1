import type { RuleContext, Ruleset, Summary } from "./ruleset";

/** How a caster stands: the ruleset's own account, with what custom rules add to it. */
export const summaryOf = (ruleset: Ruleset, ctx: RuleContext): Summary => ruleset.summary(ctx);
