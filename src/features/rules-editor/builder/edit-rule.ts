/** What each of the builder's inputs does to a rule. A menu fills in whatever its choice needs, so that it works at once. */
import { omit, pickBy } from "es-toolkit";
import {
  effectsOf,
  levelsOf,
  QUOTED_EFFECTS,
  type Condition,
  type EffectName,
  type RuleStep,
  type SAVES,
  type WHENS,
} from "../../../core/custom-rules/schema";
import { TOP_SPELL_LEVEL } from "../../../core/model/tables";
import { SAVED_NAME, savedName, withValue, type DraftRule } from "../draft";

const MISHAPS = "Compendium.unslotted.tables.RollTable.mishaps000000000";

/** The entries of the menu of effects, each as the step that it starts from. */
export const NEW_STEPS = {
  lose: { lose: true },
  closeSpell: { close: "spell" },
  closeLevel: { close: "level" },
  damage: { damage: "@spellLevel" },
  hitDice: { hitDice: "1" },
  exhaustion: { exhaustion: "1" },
  fatigue: { fatigue: "light" },
  table: { table: MISHAPS },
  counter: { counter: "1" },
  say: { say: "" },
  waive: { waive: true },
  cost: { cost: "1" },
  boost: { boost: "1" },
  saveDc: { saveDc: "1" },
} as const satisfies Record<string, RuleStep>;
export type EffectChoice = keyof typeof NEW_STEPS;

export const NEW_CONDITIONS = {
  always: undefined,
  pass: "pass",
  fail: "fail",
  failBy: { failBy: 5 },
  fumble: "fumble",
  poolAtMost: { poolAtMost: 0.5 },
} as const satisfies Record<string, Condition | undefined>;
export type ConditionChoice = keyof typeof NEW_CONDITIONS;

export const effectOf = (step: RuleStep): EffectName => effectsOf(step)[0] ?? "lose";

export const effectChoice = (step: RuleStep): EffectChoice =>
  step.close ? (step.close === "spell" ? "closeSpell" : "closeLevel") : (effectOf(step) as EffectChoice);

export const conditionChoice = ({ if: test = "always" }: RuleStep | { if?: "always" }): ConditionChoice =>
  typeof test === "string" ? test : "failBy" in test ? "failBy" : "poolAtMost";

const defined = <T extends object>(record: T) =>
  pickBy(record as Record<string, unknown>, (each) => each !== undefined) as T;

/** Blank stays unreadable, so that it is refused and never taken for 0. */
const numberFrom = (text: string) => (text.trim() === "" ? NaN : Number(text));

function editStep(step: RuleStep, field: string, value: string): RuleStep {
  switch (field) {
    case "if":
      return { ...step, if: NEW_CONDITIONS[value as ConditionChoice] };
    case "failBy":
      return { ...step, if: { failBy: numberFrom(value) } };
    case "poolAtMost":
      return { ...step, if: { poolAtMost: numberFrom(value) / 100 } };
    case "effect": {
      const fresh: RuleStep = NEW_STEPS[value as EffectChoice];
      const condition = QUOTED_EFFECTS.includes(effectOf(fresh)) ? undefined : step.if;
      return { if: condition, ...fresh, rounds: fresh.close && step.rounds };
    }
    case "duration":
      return { ...step, rounds: value === "rounds" ? "1d4" : undefined };
    default:
      return { ...step, [field]: value };
  }
}

function withStepEdited(rule: DraftRule, index: number, field: string, value: string): DraftRule {
  const step = defined(editStep(rule.then[index] ?? {}, field, value));
  const edited = { ...rule, then: rule.then.with(index, step) };
  if (step.if === "fumble" && rule.roll) edited.roll = { ...rule.roll, fumble: rule.roll.fumble ?? "1" };
  if (step.counter !== undefined) edited.counter ??= {};
  return edited;
}

function withRoll(rule: DraftRule, kind: string): DraftRule {
  if (kind === "none") return { ...rule, roll: undefined };
  const kept = omit(rule.roll ?? { target: "10 + @spellLevel" }, ["formula", "save"]);
  const rolled = kind === "formula" ? { formula: "1d20 + @castingMod" } : { save: kind as (typeof SAVES)[number] };
  return { ...rule, roll: { ...rolled, ...kept } };
}

/** Moving one end past the other takes that end along. */
function withLevel(rule: DraftRule, end: string, level: number): DraftRule {
  const [first, last] = levelsOf(rule);
  const levels: [number, number] = end === "first" ? [level, Math.max(level, last)] : [Math.min(first, level), level];
  return { ...rule, levels: levels[0] === 1 && levels[1] === TOP_SPELL_LEVEL ? undefined : levels };
}

function edited(rule: DraftRule, field: string, value: string): DraftRule {
  const [part = "", key = "", stepField = ""] = field.split(".");
  if (part === "then") return withStepEdited(rule, Number(key), stepField, value);
  if (part === "levels") return withLevel(rule, key, Number(value));
  switch (field) {
    case "name":
      return { ...rule, name: value };
    case "when": {
      const when = value === "always" ? undefined : (value as (typeof WHENS)[number]);
      return { ...rule, when, most: undefined, above: undefined };
    }
    case "above":
      return { ...rule, above: Number(value) || undefined };
    case "classes":
      return { ...rule, classes: value ? [...(rule.classes ?? []), value] : rule.classes };
    case "place":
      return { ...rule, place: value === "scene" || undefined };
    case "roll":
      return withRoll(rule, value);
    case "counter": {
      const each = value === "spell" ? value : undefined;
      return { ...rule, counter: value === "none" ? undefined : defined({ ...rule.counter, each }) };
    }
    case "counter.reset":
      return withValue(rule, [part, key], value === "short" ? value : undefined);
    default:
      // Without its formula, a roll would show as no roll at all.
      return withValue(rule, field.split("."), field === "roll.formula" ? value : value.trim() || undefined);
  }
}

/** `field` is an input's name, such as "roll.target" or "then.0.damage". */
export const editRule = (rule: DraftRule, field: string, value: string): DraftRule => ({
  ...defined(edited(rule, field, value)),
  [SAVED_NAME]: savedName(rule),
});

/** A further step hangs on a failure where there is a roll to fail. */
export const withStepAdded = (rule: DraftRule): DraftRule => ({
  ...rule,
  then: [...rule.then, rule.roll ? { if: "fail", ...NEW_STEPS.lose } : NEW_STEPS.damage],
});

export function withoutClass(rule: DraftRule, id: string): DraftRule {
  const { classes = [], ...rest } = rule;
  const others = classes.filter((each) => each !== id);
  return others.length > 0 ? { ...rest, classes: others } : rest;
}

export const movedUp = <T>(items: T[], index: number): T[] =>
  index > 0 ? items.toSpliced(index - 1, 2, ...items.slice(index - 1, index + 1).reverse()) : items;
