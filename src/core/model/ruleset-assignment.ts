import type { CustomRule } from "../custom-rules/schema";
import type { CommonOptions } from "./common-options";
import type { CastingClass, Creature, Edition } from "./creature";
import { resolveOptions, SLOTS, type HouseRules, type Profile } from "./house-rules";
import type { Ruleset } from "./ruleset";

import { pactLevels, type Caster } from "./caster";

export interface RulesetAssignment {
  ruleset: Ruleset;
  options: CommonOptions;
  classes: Caster["classes"];
  level: number;
  customRules?: CustomRule[];
}

/** Which ruleset an actor plays under, if any: the actor's own choice, else its class's, else the world's. */
export function resolveRuleset(
  creature: Creature,
  edition: Edition,
  rules: HouseRules,
  profile: Profile,
  rulesets: readonly Ruleset[],
): RulesetAssignment | undefined {
  const byId = (id: string | undefined) => rulesets.find((ruleset) => ruleset.id === id);
  const optionsOf = (ruleset: Ruleset | undefined) => resolveOptions(ruleset, edition, rules.options, profile.options);
  const { npcs, pact } = optionsOf(undefined);
  if (profile.ruleset === SLOTS || (creature.npc && !npcs && !profile.ruleset)) return undefined;

  const onlyPact = creature.classes.every(({ progression }) => progression === "pact");
  const pactIsIn = ({ id }: CastingClass) =>
    pact || byId(rules.classes[id]) !== undefined || (onlyPact && profile.ruleset !== "");
  const candidates = creature.classes
    .filter((each) => each.level > 0 && (each.progression !== "pact" || pactIsIn(each)))
    .sort((a, b) => b.level - a.level);

  const rulesetOf = (each: CastingClass, fallback = byId(rules.ruleset)) => {
    if (Object.hasOwn(rules.classes, each.id)) return byId(rules.classes[each.id]);
    const covered = each.progression === "pact" || fallback?.covers(each, edition, optionsOf(fallback));
    return covered ? fallback : undefined;
  };
  const deciding = edition === "5e" ? candidates.slice(0, 1) : candidates;
  const ruleset = byId(profile.ruleset) ?? deciding.map((each) => rulesetOf(each)).find(Boolean);
  if (!ruleset) return undefined;

  const usual = candidates.filter((each) => rulesetOf(each, profile.ruleset ? ruleset : undefined) === ruleset);
  // Fifth edition converts all slots together. An actor opted in with no usual class brings all of its classes.
  const [first, ...others] = edition === "5e" || usual.length === 0 ? candidates : usual;
  if (!first) return undefined;
  const level = edition === "5e" ? (creature.slotLevel ?? 0) + pactLevels(candidates) : first.level;
  return level > 0 ? { ruleset, options: optionsOf(ruleset), classes: [first, ...others], level } : undefined;
}
