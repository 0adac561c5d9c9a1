import type { Field, Option, OptionSet } from "../rules/option";
import { highestLevel } from "../rules/caster";
import { range } from "../rules/tables";
import { quoteIn } from "./day";
import { loadedDice, Uncountable } from "./dice";
import { after, benchFor, pointsIn, sceneOf, spellsOf, subjectAt, type Bench, type Experiment } from "./subject";

/** Finds the options worth a control in the lab by trying them, so that no list of them has to be kept. */

const SAMPLE_LEVELS = [1, 13];

/** The pool, and the first two casts of each spell level, of a few casters. */
async function fingerprint(bench: Bench): Promise<string> {
  const marks: unknown[] = [];
  for (const level of SAMPLE_LEVELS) {
    const subject = await subjectAt(bench, level, "worst");
    const scene = sceneOf(subject, subject.fresh);
    marks.push(pointsIn(subject, subject.fresh));
    for (const spellLevel of range(1, highestLevel(scene))) {
      const [spell] = spellsOf(bench, spellLevel);
      if (!spell) continue;
      const first = quoteIn(subject, subject.fresh, spell);
      const outcome = first.refusal ? undefined : await first.resolve(loadedDice(bench.odds, "best"));
      const second = quoteIn(subject, after(subject, subject.fresh, outcome?.change ?? {}), spell);
      marks.push(bench.ruleset.pays(scene, spell, spellLevel));
      for (const { cost, chance, fatigue, refusal } of [first, second]) marks.push(cost, chance, fatigue, !refusal);
    }
  }
  return JSON.stringify(marks);
}

/** Lists, tables and formulas are left to the rules editor. */
function extremesOf(field: Field): readonly unknown[] {
  if (field.kind === "flag") return [false, true];
  if (field.kind === "choice") return field.values;
  return field.kind === "number" ? [field.min, field.max] : [];
}

/** The names of the ruleset's switches, choices and numbers that bear on the figures as the others now stand. */
export async function leversOf(experiment: Experiment): Promise<string[]> {
  const bench = benchFor(experiment);
  const current: Record<string, unknown> = bench.options;
  const levers: string[] = [];
  try {
    const usual = await fingerprint(bench);
    for (const [name, { field }] of Object.entries<Option<unknown>>(bench.ruleset.options as OptionSet)) {
      for (const value of extremesOf(field)) {
        if (value === current[name] || levers.includes(name)) continue;
        if ((await fingerprint({ ...bench, options: { ...bench.options, [name]: value } })) !== usual)
          levers.push(name);
      }
    }
  } catch (error) {
    // The figures meet the same formula, and report it.
    if (!(error instanceof Uncountable)) throw error;
  }
  return levers;
}
