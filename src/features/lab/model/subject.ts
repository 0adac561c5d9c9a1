import type { State } from "../../../core/ledger/entry";
import { applyChange, emptyState, stateOf } from "../../../core/ledger/fold";
import type { Caster } from "../../../core/model/caster";
import type { CommonOptions } from "../../../core/model/common-options";
import type { Edition, Spell } from "../../../core/model/creature";
import { boolean, choice, number, type OptionSet } from "../../../core/model/option";
import type { RuleContext, Ruleset } from "../../../core/model/ruleset";
import type { SharedChange } from "../../../core/model/shared-state";
import { range } from "../../../core/model/tables";
import { byFormula, loadedDice, oddsTable, type Luck, type Measure, type OddsOf } from "./dice";

/** The imaginary caster whom the lab puts through a day. */
export interface Build {
  calling: "wizard" | "priest";
  /** The casting ability. */
  score: number;
  /** A specialist casts only spells of their own school. */
  specialist: boolean;
  /** How many different spells of each level are at hand. */
  spellsPerLevel: number;
}

export const USUAL_BUILD: Build = { calling: "wizard", score: 16, specialist: false, spellsPerLevel: 3 };

export const BUILD_OPTIONS: OptionSet<Build> = {
  calling: choice("wizard", "priest"),
  score: number(USUAL_BUILD.score, 1, 30),
  specialist: boolean(USUAL_BUILD.specialist),
  spellsPerLevel: number(USUAL_BUILD.spellsPerLevel, 1, 10),
};

export interface Experiment {
  ruleset: Ruleset;
  edition: Edition;
  options: CommonOptions;
  build: Build;
  formulaRange: Measure;
}

/** An experiment, with its formulas remembered. */
export interface Bench extends Experiment {
  odds: OddsOf;
  /** The formulas that read an actor's data, which the lab's caster lacks and counts as 0. */
  guessed: Set<string>;
}

export function benchFor(experiment: Experiment): Bench {
  const guessed = new Set<string>();
  const formulaRange = byFormula((formula, data) => {
    const exact = experiment.formulaRange(formula, data);
    if (!exact) guessed.add(formula);
    return exact ?? experiment.formulaRange(formula, data, true);
  });
  return { ...experiment, formulaRange, guessed, odds: oddsTable(formulaRange) };
}

/** That caster at one level, as the day begins. */
export interface Subject {
  bench: Bench;
  caster: Caster;
  fresh: State;
  /** Whether the level called for dice. */
  rolled: boolean;
}

const SCHOOL = "evocation";

function casterAt({ edition, build }: Bench, level: number): Caster {
  const { calling } = build;
  const ability = calling === "priest" ? "wis" : "int";
  return {
    name: "",
    npc: false,
    edition,
    round: edition === "5e" ? 6 : 60,
    classes: [{ id: calling, name: calling, level, calling, progression: "full", ability }],
    level,
    scores: { [ability]: build.score },
    saveChance: () => 1,
    school: build.specialist ? SCHOOL : "",
    opposedSchools: "",
    castingSlots: 0,
    modifiers: [],
  };
}

export const spellsOf = ({ build }: Bench, level: number): Spell[] =>
  range(1, build.spellsPerLevel).map((place) => {
    const id = `${level}.${place}`;
    return { id, name: id, level, source: "book", school: SCHOOL, time: "1 round", prepared: true, learned: true };
  });

export const contextOf = ({ bench, caster }: Subject, state: State, book: Spell[] = []): RuleContext => ({
  caster,
  options: bench.options,
  state: stateOf(state, bench.ruleset),
  body: state.body,
  gm: false,
  formulaRange: bench.formulaRange,
  book: () => book,
});

export const after = ({ bench: { ruleset } }: Subject, state: State, change: SharedChange): State =>
  applyChange(state, change, 0, ruleset, [ruleset]);

export async function subjectAt(bench: Bench, level: number, luck: Luck): Promise<Subject> {
  const { ruleset, odds } = bench;
  const subject = { bench, caster: casterAt(bench, level), fresh: emptyState(), rolled: false };
  const levelUp = await ruleset.levelUp?.(contextOf(subject, subject.fresh))?.resolve(loadedDice(odds, luck));
  const grown = after(subject, subject.fresh, levelUp?.change ?? {});
  const terms = ruleset.recoveryParameters?.(contextOf(subject, grown)) ?? {};
  return { ...subject, fresh: after(subject, grown, terms), rolled: levelUp !== undefined };
}

/** The points in all of the caster's pools. Nothing where the ruleset has none. */
export function pointsIn(subject: Subject, state: State): number | undefined {
  const { pools } = subject.bench.ruleset.summary(contextOf(subject, state));
  return pools?.reduce((total, { value }) => total + value, 0);
}
