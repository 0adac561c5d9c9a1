import { figuresOf } from "../../src/features/lab/model/figures";
import { USUAL_BUILD } from "../../src/features/lab/model/subject";
import { resolveOptions } from "../../src/core/model/house-rules";
import { RULESETS } from "../../src/core/rulesets";

/** `ruleset` is an id or a ruleset. Formulas are Foundry's to work out, so a test that has any gives a `formulaRange`. */
export function experiment({ ruleset: given, edition = "5e", options, build, formulaRange = () => undefined }) {
  const ruleset = RULESETS.find(({ id }) => id === given) ?? given;
  return {
    ruleset,
    edition,
    options: resolveOptions(ruleset, edition, { [ruleset.id]: options }),
    build: { ...USUAL_BUILD, ...build },
    formulaRange,
  };
}

export const figuresFor = (setUp, casterLevels) => figuresOf(experiment(setUp), casterLevels);

export const atLevel = async (setUp, casterLevel) => (await figuresFor(setUp, [casterLevel])).levels[0];
