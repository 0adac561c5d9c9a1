import { mapValues } from "es-toolkit";
import { resolveOptions, SLOTS, type HouseRules } from "../../core/model/house-rules";
import { number, type Option, type OptionSet } from "../../core/model/option";
import { compact } from "../../core/model/phrase";
import type { Ruleset } from "../../core/model/ruleset";
import { RULESETS } from "../../core/rulesets";
import { actorByUuid } from "../../foundry/actors";
import { t } from "../../foundry/i18n";
import { MODULE, runtime } from "../../foundry/runtime";
import { formGroup, type InputField } from "../../ui/form-group";
import { PRESETS, rulesOf } from "../presets";
import { partyCasters, sampleOf } from "./actors";
import { DAY_OPTIONS, USUAL_DAY } from "./model/day";
import { withOptions } from "./model/relevant-options";
import { imaginaryCaster, SAMPLE_CLASSES } from "./model/sample-caster";
import { DARING, type Daring, type Experiment } from "./model/set-up";

/** Stands for the world's rules, or the editor's draft, in a menu of rules. */
const OWN = "own";

const SCORE = number(16, 1, 30);
const SPELLS_PER_LEVEL = number(3, 1, 10);

const usualValues = () => ({
  ...USUAL_DAY,
  rules: OWN,
  second: "",
  third: "",
  /** A class's id, or an actor's UUID. */
  caster: "wizard",
  score: SCORE.initial,
  spellsPerLevel: SPELLS_PER_LEVEL.initial,
  daring: DARING[0] as Daring,
});

type Values = ReturnType<typeof usualValues>;

const group = (name: string, label: string, value: unknown, field: InputField, labelOf?: (value: string) => string) =>
  formGroup({ name, label, value, field, labelOf, rootId: `${MODULE}-lab`, required: field.kind === "number" });

/** What the GM has chosen in the lab's form. Nothing here is saved. */
export class LabSettings {
  values = usualValues();
  /** Options tried on top of the first rules, by ruleset. */
  #tried: Record<string, Record<string, unknown>> = {};
  #own: HouseRules;
  #isDraft: boolean;

  constructor(rules: HouseRules, isDraft: boolean) {
    this.#own = rules;
    this.#isDraft = isDraft;
    this.#followClassRules();
  }

  /** Takes new rules from the world or the editor. The day and the caster stay. */
  setOwnRules(rules: HouseRules, isDraft: boolean): void {
    this.#own = rules;
    this.#isDraft = isDraft;
    this.#tried = {};
    this.values.rules = OWN;
  }

  /** Takes the value of an input of `form`, by its name. */
  set(name: string, value: unknown): void {
    const [kind, ruleset = "", option = ""] = name.split(".");
    if (kind === "option") (this.#tried[ruleset] ??= {})[option] = value;
    else Object.assign(this.values, { [name]: value });
    if (name !== "rules") return;
    this.#tried = {};
    this.#followClassRules();
  }

  reset(): void {
    this.#tried = {};
    this.values = usualValues();
    this.#followClassRules();
  }

  /** Rules for one class would show nothing on a wizard, so that class is chosen with them. */
  #followClassRules(): void {
    const { ruleset, classes } = this.rules;
    const sampleClasses = SAMPLE_CLASSES[runtime.system.edition];
    const named = Object.keys(classes).find((id) => classes[id] !== SLOTS && id in sampleClasses);
    if (ruleset === SLOTS && named && this.values.caster in sampleClasses) this.values.caster = named;
  }

  #sources(): Record<string, { label: string; rules: () => HouseRules }> {
    const { edition } = runtime.system;
    const rulesets = RULESETS.filter(({ keepsSlots }) => !keepsSlots).map(({ id }) => {
      const rules = () => ({ ...this.#own, ruleset: id, classes: {}, customRules: undefined });
      return [id, { label: t(`ruleset.${id}.name`), rules }] as const;
    });
    const presets = PRESETS.filter(({ editions }) => editions.includes(edition)).map(
      (preset) => [preset.id, { label: t(`preset.${preset.id}.name`), rules: () => rulesOf(preset, edition) }] as const,
    );
    const own = { label: t(this.#isDraft ? "lab.draft" : "lab.world"), rules: () => this.#own };
    return { [OWN]: own, ...Object.fromEntries([...rulesets, ...presets]) };
  }

  /** The first rules, with whatever is being tried on top. */
  get rules(): HouseRules {
    const chosen = this.#sources()[this.values.rules]?.rules() ?? this.#own;
    return Object.entries(this.#tried).reduce((rules, [id, options]) => withOptions(rules, id, options), chosen);
  }

  get actor(): Actor | undefined {
    return this.values.caster.includes(".") ? actorByUuid(this.values.caster) : undefined;
  }

  /** One for each line of the chart. */
  experiments(): (Experiment & { label: string })[] {
    const { edition } = runtime.system;
    const { rules: first, second, third, caster: classId, score, spellsPerLevel, daring, ...day } = this.values;
    const { actor } = this;
    const caster = (actor && sampleOf(actor)) ?? imaginaryCaster(edition, classId, score);
    const sources = this.#sources();
    return compact([sources[first], sources[second], sources[third]]).map(({ label, rules }, index) => ({
      label,
      rules: index === 0 ? this.rules : rules(),
      edition,
      caster,
      day,
      daring,
      spellsPerLevel,
    }));
  }

  /** The form's fields as HTML, by section. */
  form() {
    const sources = mapValues(this.#sources(), ({ label }) => label);
    const classes = mapValues(SAMPLE_CLASSES[runtime.system.edition], (_traits, id) => t(`lab.class.${id}`));
    const actors = Object.fromEntries(partyCasters().map(({ uuid, name }) => [uuid, name]));
    return {
      rules: [
        this.#menu("rules", sources),
        this.#menu("second", { "": "—", ...sources }),
        this.#menu("third", { "": "—", ...sources }),
      ],
      day: Object.entries(DAY_OPTIONS).map(([name, option]) => this.#numberField(name as keyof Values, option)),
      caster: this.#menu("caster", { ...classes, ...actors }),
    };
  }

  /** The rarer fields about the caster, as HTML. */
  casterFields(): string[] {
    const darings = Object.fromEntries(DARING.map((each) => [each, t(`lab.daring.${each}`)]));
    return compact([
      !this.actor && this.#numberField("score", SCORE),
      this.#numberField("spellsPerLevel", SPELLS_PER_LEVEL),
      this.#menu("daring", darings),
    ]);
  }

  #numberField(name: keyof Values, { field }: Option<number>): string {
    return group(name, t(`lab.field.${name}`), this.values[name], field as InputField);
  }

  #menu(name: keyof Values, labels: Record<string, string>): string {
    const field = { kind: "choice", values: Object.keys(labels) } as const;
    return group(name, t(`lab.field.${name}`), this.values[name], field, (value) => labels[value] ?? "");
  }

  /** Fields for these options of a ruleset, as HTML. One that is being tried stays, whatever it now does. */
  optionFields(ruleset: Ruleset, names: string[]): string[] {
    const values: Record<string, unknown> = {
      ...resolveOptions<object>(ruleset, runtime.system.edition, this.rules.options),
    };
    return Object.entries(ruleset.options as OptionSet)
      .filter(([name]) => names.includes(name) || name in (this.#tried[ruleset.id] ?? {}))
      .map(([name, { field }]) =>
        group(`option.${ruleset.id}.${name}`, t(`option.${name}.label`), values[name], field as InputField, (value) =>
          t(`option.${name}.values.${value}`),
        ),
      );
  }
}
