import type { Spell } from "../../model/creature";
import { phrase, type Phrase } from "../../model/phrase";
import type { RuleContext } from "../../model/ruleset";

/**
 * Paying for a higher casting level. On fifth edition a spell that does not scale gains nothing. In AD&D its range
 * or duration may still grow, so the boost stays on offer, with a warning.
 */

export const boostOffer = ({ caster }: RuleContext, spell: Spell) =>
  ({ kind: "count", name: "boost", irrelevant: caster.edition === "5e" && spell.scales === false }) as const;

export const idleBoostRisks = ({ caster }: RuleContext, spell: Spell, boost: number): Phrase[] =>
  boost > 0 && caster.edition === "adnd" && spell.scales === false
    ? [phrase("risk.idleBoost", { spell: spell.name })]
    : [];
