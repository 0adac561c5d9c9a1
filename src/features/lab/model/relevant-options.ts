import { highestLevel, slotsFor } from "../../../core/model/caster";
import type { Spell } from "../../../core/model/creature";
import type { Field, OptionSet } from "../../../core/model/option";
import { range } from "../../../core/model/tables";
import { quoteIn } from "./day";
import { loadedDice, Uncountable, type Luck } from "./dice";
import type { Bench, Experiment, Subject } from "./subject";
import { after, benchFor, BUILD_OPTIONS, contextOf, pointsIn, spellsOf, subjectAt } from "./subject";

/** Finds the settings worth a control in the lab by trying them, so that no list of them has to be kept. */

const SAMPLE_LEVELS = [1, 13];

/** A first cast that goes as well or as badly as it can, and what is left to cast after it. */
async function opening(subject: Subject, spells: Spell[], luck: Luck): Promise<unknown[]> {
  const { bench, fresh } = subject;
  const [spell] = spells;
  const first = spell && quoteIn(subject, fresh, spell);
  if (!spell || !first || first.refusal) return [];
  const { change } = await first.resolve(loadedDice(bench.odds, luck));
  const state = after(subject, fresh, change);
  const second = quoteIn(subject, state, spell);
  return [
    bench.ruleset.pays(contextOf(subject, fresh), spell, spell.level),
    change,
    [first, second].map(({ cost, chance, fatigue }) => [cost, chance, fatigue]),
    !second.refusal || spells.some((other) => !quoteIn(subject, state, other).refusal),
  ];
}

async function fingerprint(bench: Bench): Promise<string> {
  const marks: unknown[] = [];
  for (const level of SAMPLE_LEVELS) {
    const subject = await subjectAt(bench, level, "worst");
    const ctx = contextOf(subject, subject.fresh);
    marks.push(pointsIn(subject, subject.fresh), slotsFor(ctx));
    for (const spellLevel of range(1, highestLevel(ctx))) {
      const spells = spellsOf(bench, spellLevel);
      marks.push(await opening(subject, spells, "worst"), await opening(subject, spells, "best"));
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

/** The names of the ruleset's options, and of the caster's traits, that bear on the figures as the others now stand. */
export async function leversOf(experiment: Experiment): Promise<{ options: string[]; build: string[] }> {
  const bench = benchFor(experiment);

  async function leversIn(part: "options" | "build", set: OptionSet, usual: string): Promise<string[]> {
    const current: Record<string, unknown> = { ...bench[part] };
    const levers: string[] = [];
    for (const [name, { field }] of Object.entries(set)) {
      for (const value of extremesOf(field)) {
        if (value === current[name] || levers.includes(name)) continue;
        if ((await fingerprint({ ...bench, [part]: { ...current, [name]: value } })) !== usual) levers.push(name);
      }
    }
    return levers;
  }

  try {
    const usual = await fingerprint(bench);
    return {
      options: await leversIn("options", bench.ruleset.options as OptionSet, usual),
      build: await leversIn("build", BUILD_OPTIONS, usual),
    };
  } catch (error) {
    // The figures meet the same formula, and report it.
    if (error instanceof Uncountable) return { options: [], build: [] };
    throw error;
  }
}
