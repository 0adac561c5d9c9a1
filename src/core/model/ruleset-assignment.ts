import { difference, memoize } from "es-toolkit";
import { coversClass, type CustomRule } from "../custom-rules/schema";
import { pactLevels, type Caster } from "./caster";
import type { CommonOptions } from "./common-options";
import type { CastingClass, Creature, Edition } from "./creature";
import { resolveOptions, SLOTS, type HouseRules, type Profile } from "./house-rules";
import { phrase, type Phrase } from "./phrase";
import type { Ruleset } from "./ruleset";

export interface RulesetAssignment {
  ruleset: Ruleset;
  options: CommonOptions;
  classes: Caster["classes"];
  slotClasses?: CastingClass[];
  level: number;
  customRules: CustomRule[];
}

type Question = [
  creature: Creature,
  edition: Edition,
  rules: HouseRules,
  profile: Profile,
  rulesets: readonly Ruleset[],
];

/** Stands in for a casting class, for an actor that has a pool only for features to spend. */
const noClass = ({ level = 1 }: Creature): CastingClass => ({
  id: "",
  name: "",
  level: Math.max(1, level),
  calling: "other",
  progression: "none",
  ability: "int",
});

function assign(...[creature, edition, rules, profile, rulesets]: Question): RulesetAssignment | Phrase {
  const byId = (id: string | undefined) => rulesets.find((ruleset) => ruleset.id === id);
  const entryFor = <T>(byClass: Partial<Record<string, T>> = {}, each?: CastingClass) =>
    each && Object.hasOwn(byClass, each.id) ? byClass[each.id] : undefined;
  const optionsOf = (ruleset?: Ruleset, each?: CastingClass) =>
    resolveOptions(ruleset, edition, rules.options, entryFor(rules.classOptions, each) ?? {}, profile.options);
  const replacesSlots = (id: string | undefined) => !!id && id !== SLOTS;

  const casting = creature.classes.filter(({ level }) => level > 0).sort((a, b) => b.level - a.level);
  const own = byId(profile.ruleset);
  if (casting.length === 0) {
    const each = noClass(creature);
    if (own?.pools)
      return { ruleset: own, options: optionsOf(own), classes: [each], level: each.level, customRules: [] };
    return creature.whyNoClass ?? phrase("notCovered.noClass");
  }
  if (creature.npc && !profile.ruleset && !optionsOf(undefined, casting[0]).npcs) return phrase("notCovered.npc");

  const onlyPact = casting.every(({ progression }) => progression === "pact");
  const pactIsIn = (each: CastingClass) =>
    optionsOf(undefined, each).pact ||
    replacesSlots(entryFor(rules.classes, each)) ||
    (onlyPact && replacesSlots(profile.ruleset));
  const candidates = casting.filter((each) => each.progression !== "pact" || pactIsIn(each));
  if (candidates.length === 0) return phrase("notCovered.pact");

  /** Nothing for a class that keeps its slots. */
  const rulesetOf = memoize((each: CastingClass) => {
    const fallback = own ?? byId(rules.ruleset);
    const named = entryFor(rules.classes, each);
    const isCovered = () => each.progression === "pact" || fallback?.covers(each, edition, optionsOf(fallback, each));
    const ruleset = named === undefined ? (isCovered() ? fallback : undefined) : byId(named);
    return ruleset?.keepsSlots ? undefined : ruleset;
  });
  const deciding = edition === "5e" ? candidates.slice(0, 1) : candidates;
  const ruleset = profile.ruleset ? own : (deciding.map((each) => rulesetOf(each)).find(Boolean) ?? byId(SLOTS));
  const onSlots = phrase(profile.ruleset === SLOTS ? "notCovered.actor" : "notCovered.class");
  if (!ruleset) return onSlots;

  const usual = candidates.filter((each) => rulesetOf(each) === ruleset);
  // Fifth edition converts all slots together. An actor opted in with no usual class brings all of its classes.
  const [first, ...others] = edition === "5e" || usual.length === 0 ? candidates : usual;
  if (!first) return onSlots;
  const level = edition === "5e" ? (creature.slotLevel ?? 0) + pactLevels(candidates) : first.level;
  const classes: Caster["classes"] = [first, ...others];
  const customRules = (rules.customRules ?? []).filter((rule) => candidates.some((each) => coversClass(rule, each)));
  const options = optionsOf(ruleset, first);
  // With nothing on top of its slots, an actor is left entirely to the system.
  if (ruleset.keepsSlots && customRules.length === 0 && !("fatigue" in options && options.fatigue)) return onSlots;
  if (level > 0) return { ruleset, options, classes, slotClasses: difference(candidates, classes), level, customRules };
  return own?.pools
    ? assign({ ...creature, classes: [] }, edition, rules, profile, rulesets)
    : phrase("notCovered.noSlots");
}

/** Which ruleset an actor plays under, if any: the actor's own choice, else its class's, else the world's. */
export function resolveRuleset(...question: Question): RulesetAssignment | undefined {
  const answer = assign(...question);
  return "ruleset" in answer ? answer : undefined;
}

/** Why `resolveRuleset` gives nothing, in a sentence. */
export function whyNotCovered(...question: Question): Phrase | undefined {
  const answer = assign(...question);
  return "ruleset" in answer ? undefined : answer;
}
