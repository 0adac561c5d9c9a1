import type { CommonOptions } from "./common-options";
import type { CastingClass, Creature, Edition, Spell } from "./creature";
import { resolveOptions, SLOTS, type HouseRules, type Profile } from "./house-rules";
import type { Modifier } from "./modifier";
import type { Ruleset } from "./ruleset";
import { FIFTH_EDITION_SLOTS, rowFor, sum, type Row } from "./tables";

/** A creature as its ruleset sees it. */
export interface Caster extends Creature {
  edition: Edition;
  /** Seconds in a round. */
  round: number;
  /** Only the classes that the ruleset covers, the highest first. */
  classes: [CastingClass, ...CastingClass[]];
  level: number;
  /** Blank unless a specialist. */
  school: string;
  opposedSchools: string;
  castingSlots: number;
  modifiers: readonly Modifier[];
}

export interface RulesetAssignment {
  ruleset: Ruleset;
  options: CommonOptions;
  classes: Caster["classes"];
  level: number;
}

const HIGHEST_PACT_SPELL = 5;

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

const pactLevels = (classes: CastingClass[]): number =>
  sum(classes.filter(({ progression }) => progression === "pact").map(({ level }) => level));

interface View {
  caster: Caster;
  options: CommonOptions;
}

/** The covered class that casts this spell. Missing when the spell belongs to a class that keeps its slots. */
export function classFor({ classes, edition }: Caster, spell: Pick<Spell, "calling">): CastingClass | undefined {
  return edition === "5e" || !spell.calling ? classes[0] : classes.find(({ calling }) => calling === spell.calling);
}

/** The level that a spell is cast as. In AD&D a mage 4 / cleric 9 casts a mage's spell as a 4th-level mage. */
export const casterLevelFor = (caster: Caster, spell: Pick<Spell, "calling">): number =>
  caster.edition === "5e" ? caster.level : (classFor(caster, spell)?.level ?? caster.level);

/** Slots by spell level, from 1, in the table of the class that casts the spell. */
export function slotsFor({ caster, options }: View, spell: Pick<Spell, "calling"> = {}): Row {
  if (caster.edition === "5e") return rowFor(FIFTH_EDITION_SLOTS, caster.level);
  const { calling, level } = classFor(caster, spell) ?? caster.classes[0];
  return rowFor(calling === "priest" ? options.priestSlots : options.wizardSlots, level);
}

export function highestLevel(view: View, spell: Pick<Spell, "calling"> = {}): number {
  const highestIn = (slots: Row) => slots.findLastIndex((slot) => slot > 0) + 1;
  const pact = pactLevels(view.caster.classes);
  if (pact === 0) return highestIn(slotsFor(view, spell));
  // Pact levels add to the pool, but reach no higher than pact slots do.
  const pactSpell = Math.min(HIGHEST_PACT_SPELL, Math.ceil(pact / 2));
  return Math.max(pactSpell, highestIn(rowFor(FIFTH_EDITION_SLOTS, view.caster.level - pact)));
}

export const scoreOf = (caster: Caster, ability: string): number => caster.scores[ability] ?? 10;

export const abilityFor = (caster: Caster, spell: Pick<Spell, "calling">): string =>
  (classFor(caster, spell) ?? caster.classes[0]).ability;
