import { measure } from "../../foundry/dice";
import { runtime } from "../../foundry/runtime";
import { t } from "../../foundry/words";
import { figuresOf, type Figures } from "../../lab/figures";
import { leversOf } from "../../lab/levers";
import { USUAL_BUILD, type Build, type Experiment } from "../../lab/subject";
import { resolveOptions, type HouseRules } from "../../rules/house-rules";
import { choice, flag, number, type Field, type OptionSet } from "../../rules/option";
import type { Ruleset } from "../../rules/ruleset";
import { RULESETS } from "../../rules/rulesets";
import { sameData } from "../../rules/stored";

/** The lab's caster is no actor, and has no roll data. */
const NOBODY = { getRollData: () => ({}) };

const BUILD_OPTIONS: OptionSet<Build> = {
  calling: choice("wizard", "priest"),
  score: number(USUAL_BUILD.score, 1, 30),
  specialist: flag(USUAL_BUILD.specialist),
  spellsPerLevel: number(USUAL_BUILD.spellsPerLevel, 1, 10),
};

/** `words` is where the language file keeps the control's label and the names of its values. */
function controlView(name: string, words: string, field: Field, value: unknown) {
  const names = field.kind === "choice" && field.values.map((each) => [each, t(`${words}.values.${each}`)] as const);
  return { name, field, value, label: t(`${words}.label`), values: names && Object.fromEntries(names), wide: !!names };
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
    const { edition } = runtime.host;
    const ruleset = this.#ruleset;
    const options = resolveOptions(ruleset, edition, this.rules.options, { [ruleset.id]: tried });
    return { ruleset, edition, options, build: this.build, measure: (...request) => measure(NOBODY, ...request) };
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
    const tried = this.#tried[ruleset.id] ?? {};
    const values: Record<string, unknown> = this.#experiment().options;
    // Tried numbers are left out, so that an extreme one cannot make the other controls vanish.
    const switches = Object.entries(tried).filter(([, value]) => typeof value !== "number");
    const levers = await leversOf(this.#experiment(Object.fromEntries(switches)));
    const options = Object.entries(ruleset.options as OptionSet).filter(([name]) => levers.includes(name));
    const picker = {
      name: "ruleset",
      label: t("lab.ruleset"),
      value: ruleset.id,
      values: Object.fromEntries(RULESETS.map((each) => [each.id, rulesetName(each)])),
      wide: true,
    };
    // Fifth edition's full casters all have one table of slots.
    const traits = Object.entries(BUILD_OPTIONS).filter(
      ([name]) => name !== "calling" || runtime.host.edition !== "5e",
    );
    return [
      {
        legend: t("lab.settings"),
        controls: [
          picker,
          ...options.map(([name, { field }]) => controlView(`option.${name}`, `option.${name}`, field, values[name])),
        ],
      },
      {
        legend: t("lab.caster"),
        controls: traits.map(([name, { field }]) =>
          controlView(`build.${name}`, `lab.build.${name}`, field, this.build[name as keyof Build]),
        ),
      },
    ];
  }
}
