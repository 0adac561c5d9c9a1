import { resolveOptions, type HouseRules } from "../../core/model/house-rules";
import type { OptionSet } from "../../core/model/option";
import type { Ruleset } from "../../core/model/ruleset";
import { sameData } from "../../core/model/stored";
import { RULESETS } from "../../core/rulesets";
import { formulaRange } from "../../foundry/formulas";
import { t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { figuresOf, type Figures } from "./model/figures";
import { leversOf } from "./model/relevant-options";
import { BUILD_OPTIONS, USUAL_BUILD, type Build, type Experiment } from "./model/subject";

/** The lab's caster is no actor, and has no roll data. */
const NOBODY = { getRollData: () => ({}) };

/** A control for each of `names`. `words` is where the language file keeps their labels and the names of their values. */
function controlsFor(group: string, words: string, set: OptionSet, names: string[], current: Record<string, unknown>) {
  return Object.entries(set)
    .filter(([name]) => names.includes(name))
    .map(([name, { field }]) => ({
      field,
      name: `${group}.${name}`,
      label: t(`${words}.${name}.label`),
      value: current[name],
      values:
        field.kind === "choice" &&
        Object.fromEntries(field.values.map((each) => [each, t(`${words}.${name}.values.${each}`)])),
    }));
}

const rulesetName = ({ id }: Ruleset): string => t(`ruleset.${id}.name`);

/** House rules with whatever the GM is trying on top of them. Nothing here is ever saved. */
export class Trial {
  #rulesetId: string;
  #tried: Record<string, Record<string, unknown>> = {};
  #figures?: { of: unknown; figures: Promise<Figures> };

  constructor(
    readonly rules: HouseRules,
    public build: Build = USUAL_BUILD,
  ) {
    this.#rulesetId = rules.ruleset;
  }

  /** A world that keeps slots is shown the first ruleset. */
  get #ruleset(): Ruleset {
    return RULESETS.find(({ id }) => id === this.#rulesetId) ?? (RULESETS[0] as Ruleset);
  }

  get rulesetName(): string {
    return rulesetName(this.#ruleset);
  }

  #experiment(tried = this.#tried[this.#ruleset.id]): Experiment {
    const { edition } = runtime.system;
    const ruleset = this.#ruleset;
    const options = resolveOptions(ruleset, edition, this.rules.options, { [ruleset.id]: tried });
    return {
      ruleset,
      edition,
      options,
      build: this.build,
      formulaRange: (...request) => formulaRange(NOBODY, ...request),
    };
  }

  /** Takes the value of a control of `controls`, by its name. */
  set(control: string, value: unknown): void {
    const [group, name = ""] = control.split(".");
    if (group === "build") this.build = { ...this.build, [name]: value };
    else if (group === "option") (this.#tried[this.#ruleset.id] ??= {})[name] = value;
    else this.#rulesetId = String(value);
  }

  reset(): void {
    this.#tried = {};
    this.build = USUAL_BUILD;
  }

  figures(): Promise<Figures> {
    const of = structuredClone([this.#rulesetId, this.#tried, this.build]);
    if (!this.#figures || !sameData(this.#figures.of, of))
      this.#figures = { of, figures: figuresOf(this.#experiment()) };
    return this.#figures.figures;
  }

  async controls() {
    const ruleset = this.#ruleset;
    // Tried numbers are left out, so that an extreme one cannot make the other controls vanish.
    const switches = Object.entries(this.#tried[ruleset.id] ?? {}).filter(([, value]) => typeof value !== "number");
    const levers = await leversOf(this.#experiment(Object.fromEntries(switches)));
    const picker = {
      name: "ruleset",
      label: t("lab.ruleset"),
      value: ruleset.id,
      values: Object.fromEntries(RULESETS.map((each) => [each.id, rulesetName(each)])),
    };
    const { options } = this.#experiment();
    const settings = controlsFor("option", "option", ruleset.options as OptionSet, levers.options, options);
    return [
      { legend: t("lab.settings"), controls: [picker, ...settings] },
      {
        legend: t("lab.caster"),
        controls: controlsFor("build", "lab.build", BUILD_OPTIONS, levers.build, { ...this.build }),
      },
    ].filter(({ controls }) => controls.length > 0);
  }
}
