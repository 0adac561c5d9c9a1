import type { HouseRules } from "../../../core/model/house-rules";
import type { Field, OptionSet } from "../../../core/model/option";
import { range, TOP_SPELL_LEVEL } from "../../../core/model/tables";
import { firstQuote } from "./figures";
import { sampleDays, type Pause } from "./play-day";
import { pointsIn, setUpAt, type Experiment } from "./set-up";

/** Finds the options worth a control in the lab by trying them, so that no list of them has to be kept. */

const TRIED_LEVELS = [1, 13];

export const withOptions = (rules: HouseRules, rulesetId: string, options: Record<string, unknown>): HouseRules => ({
  ...rules,
  options: { ...rules.options, [rulesetId]: { ...rules.options[rulesetId], ...options } },
});

/** Text that differs between two experiments if their figures are likely to. */
async function fingerprint(experiment: Experiment, pause?: Pause): Promise<string> {
  const marks: unknown[] = [];
  for (const casterLevel of TRIED_LEVELS) {
    const setUp = await setUpAt(experiment, casterLevel);
    const quotes = range(1, TOP_SPELL_LEVEL).map((level) => firstQuote(setUp, level));
    marks.push(
      pointsIn(setUp, setUp.morning),
      quotes.map((quoted) => [quoted?.cost, quoted?.chance, quoted?.fatigue]),
      await sampleDays(setUp, setUp.book, 1, pause),
    );
  }
  return JSON.stringify(marks);
}

/** Lists, tables and formulas are left to the rules editor. */
function extremesOf(field: Field): readonly unknown[] {
  if (field.kind === "flag") return [false, true];
  if (field.kind === "choice") return field.values;
  return field.kind === "number" ? [field.min, field.max] : [];
}

/** The names of the options of the caster's ruleset that move the figures, as the others now stand. */
export async function relevantOptions(experiment: Experiment, pause?: Pause): Promise<string[]> {
  const { ruleset } = await setUpAt(experiment, 1);
  const usual = await fingerprint(experiment, pause);
  const names: string[] = [];
  for (const [name, { field }] of Object.entries(ruleset.options as OptionSet)) {
    for (const value of extremesOf(field)) {
      if (names.includes(name)) break;
      const rules = withOptions(experiment.rules, ruleset.id, { [name]: value });
      if ((await fingerprint({ ...experiment, rules }, pause)) !== usual) names.push(name);
    }
  }
  return names;
}
