import { memoize, sum } from "es-toolkit";
import type { State } from "../../../core/ledger/entry";
import { applyChange, emptyState, stateOf } from "../../../core/ledger/fold";
import { highestLevel, pactLevels, slotsFor, type Caster } from "../../../core/model/caster";
import type { CastingClass, Edition, Spell } from "../../../core/model/creature";
import { fillNames, rangeOfFormula } from "../../../core/model/formula";
import { resolveOptions, type HouseRules, type Profile } from "../../../core/model/house-rules";
import type { FormulaData, RuleContext, Ruleset } from "../../../core/model/ruleset";
import { resolveRuleset } from "../../../core/model/ruleset-assignment";
import type { SharedChange } from "../../../core/model/shared-state";
import { range, TOP_SPELL_LEVEL } from "../../../core/model/tables";
import { RULESETS } from "../../../core/rulesets";
import { slots } from "../../../core/rulesets/slots";
import type { Day } from "./day";
import { averageDice, type Roller } from "./dice";
import type { SampleCaster } from "./sample-caster";

/** When the caster pays a rule's price in hit points and the like: never, with nothing else left, or whenever they can. */
export const DARING = ["lastResort", "never", "always"] as const;
export type Daring = (typeof DARING)[number];

/** One question for the lab: what do these rules give this caster in this day? */
export interface Experiment {
  rules: HouseRules;
  edition: Edition;
  caster: SampleCaster;
  day: Day;
  daring: Daring;
  /** How many different spells of each level are at hand, which matters where a rule closes one spell. */
  spellsPerLevel: number;
  /** The rulesets that `rules` may name, if not the module's own. */
  rulesets?: readonly Ruleset[];
}

/** All that can change about the caster in a day. The ledger has `state`, and the actor has the rest. */
export interface Condition {
  state: State;
  /** Those left, from level 1. */
  slots: readonly number[];
  damage: number;
  exhaustion: number;
  hitDiceSpent: number;
  /** Each is set once it has happened today: a round with nothing to cast, heavy fatigue, and collapse or death. */
  ranDry?: boolean;
  wasTired?: boolean;
  wasDown?: boolean;
}

/** An experiment at one caster level, ready to be played. */
export interface SetUp {
  experiment: Experiment;
  ruleset: Ruleset;
  /** False where the rules leave this caster on plain slots. */
  isCovered: boolean;
  roller: Roller;
  /** Highest first. Those above the caster's highest level are there only if a rule can reach them. */
  book: Spell[];
  morning: Condition;
  /** The `@` names that the caster lacks, which count as 0. */
  unknownNames: Set<string>;
  contextOf(condition: Condition): RuleContext;
}

const NO_PROFILE: Profile = { ruleset: "", options: {}, opposedSchools: "", castingSlots: 0 };

export const changed = (setUp: Pick<SetUp, "ruleset">, condition: Condition, change: SharedChange): Condition => ({
  ...condition,
  state: applyChange(condition.state, change, 0, setUp.ruleset, [setUp.ruleset]),
});

/** Pact Magic has one slot at level 1, and gains one at each of these levels. */
const PACT_SLOT_LEVELS = [1, 2, 11, 17];

function fullSlots(ctx: Pick<RuleContext, "caster" | "options">): number[] {
  const pact = pactLevels(ctx.caster.classes);
  if (pact === 0 || pact < ctx.caster.level) return [...slotsFor(ctx)];
  const count = PACT_SLOT_LEVELS.filter((level) => level <= pact).length;
  return range(1, highestLevel(ctx)).map((level, _index, all) => (level === all.length ? count : 0));
}

function bookOf(levels: number, spellsPerLevel: number): Spell[] {
  const spell = (level: number, place: number): Spell => {
    const id = `${level}-${place}`;
    return { id, name: id, level, source: "book", school: "", time: "1 round", prepared: true, learned: true };
  };
  const highestFirst = range(1, Math.min(levels, TOP_SPELL_LEVEL)).toReversed();
  return highestFirst.flatMap((level) => range(1, spellsPerLevel).map((place) => spell(level, place)));
}

export async function setUpAt(experiment: Experiment, casterLevel: number): Promise<SetUp> {
  const { rules, edition, caster: sample, rulesets = RULESETS } = experiment;
  const creature = sample.at(casterLevel);
  // The actor's own choice of ruleset would hide the very thing that is being compared.
  const profile = { ...(sample.profile ?? NO_PROFILE), ruleset: "" };
  const assignment = resolveRuleset(creature, edition, rules, profile, rulesets);
  const { ruleset, options, customRules, classes, level } = assignment ?? {
    ruleset: slots,
    options: resolveOptions(slots, edition, rules.options),
    customRules: [],
    classes: creature.classes as [CastingClass, ...CastingClass[]],
    level: edition === "5e" ? (creature.slotLevel ?? 0) + pactLevels(creature.classes) : casterLevel,
  };
  const caster: Caster = {
    ...creature,
    ...profile,
    edition,
    classes,
    level,
    round: edition === "5e" ? 6 : 60,
    school: profile.school ?? creature.school ?? "",
    modifiers: sample.modifiers ?? [],
  };

  const unknownNames = new Set<string>();
  const withRollData = memoize((formula: string) =>
    sample.fillRollData(formula, casterLevel).replace(/@[\w.-]+/g, (name) => (unknownNames.add(name), "0")),
  );
  const fill = (formula: string, data: FormulaData = {}) => withRollData(fillNames(formula, data));
  const rangeOf = memoize(rangeOfFormula);
  const above = Math.max(0, ...customRules.map((rule) => rule.above ?? 0));
  const book = bookOf(highestLevel({ caster, options }) + above, experiment.spellsPerLevel);
  const places = customRules.map(({ name }) => name);

  const contextOf = ({ state, slots: slotsLeft, damage, exhaustion, hitDiceSpent }: Condition): RuleContext => ({
    caster: {
      ...caster,
      slotsLeft: [...slotsLeft],
      hp: caster.hp && { ...caster.hp, value: caster.hp.value - damage },
      exhaustion: caster.exhaustion === undefined ? undefined : exhaustion,
      hitDice: caster.hitDice === undefined ? undefined : caster.hitDice - hitDiceSpent,
    },
    options,
    customRules,
    state: stateOf(state, ruleset),
    body: state.body,
    gm: false,
    formulaRange: (formula, data) => rangeOf(fill(formula, data)),
    book: () => book,
    places: () => places,
    tableName: () => "table",
  });

  const roller: Roller = {
    saveChance: (dc, ability) => creature.saveChance(dc, ability),
    saveDc: options.saveDc,
    fill,
  };
  const slotsAtDawn = fullSlots({ caster, options });
  let morning: Condition = { state: emptyState(), slots: slotsAtDawn, damage: 0, exhaustion: 0, hitDiceSpent: 0 };
  const rolls = sample.levelRolls?.[ruleset.id];
  const ownRolls = rolls && ruleset.actions.setRolls?.plan({ ...contextOf(morning), gm: true }, { rolls });
  for (const plan of [() => ownRolls, () => ruleset.levelUp?.(contextOf(morning))]) {
    const due = plan();
    if (due && !due.refusal) morning = changed({ ruleset }, morning, (await due.resolve(averageDice(roller))).change);
  }
  morning = changed({ ruleset }, morning, ruleset.recoveryParameters?.(contextOf(morning)) ?? {});
  return { experiment, ruleset, isCovered: !!assignment, roller, book, morning, unknownNames, contextOf };
}

/** The caster's pools added together. Nothing where the ruleset has none. */
export function pointsIn(setUp: SetUp, condition: Condition): number | undefined {
  const { pools } = setUp.ruleset.summary(setUp.contextOf(condition));
  return pools && sum(pools.map(({ value }) => value));
}
