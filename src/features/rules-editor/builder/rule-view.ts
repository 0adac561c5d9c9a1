/** Draws a rule as sentences whose blanks are inputs. The language file has each sentence whole, blanks included. */
import { namedFatigue, ROLLED_NAMES, RULE_NAMES } from "../../../core/custom-rules/formulas";
import {
  FATIGUE_NAMES,
  levelsOf,
  LONGEST_LINE,
  MOST_STEPS,
  needsRoll,
  QUOTED_EFFECTS,
  SAVES,
  whenOf,
  WHENS,
  type CustomRule,
  type RuleStep,
} from "../../../core/custom-rules/schema";
import { range, TOP_SPELL_LEVEL } from "../../../core/model/tables";
import { escaped, t } from "../../../foundry/i18n";
import { formInput } from "../../../ui/form-group";
import { valueAt } from "../draft";
import type { RulesForm } from "../rules-form";
import { conditionChoice, effectChoice, effectOf, NEW_CONDITIONS, NEW_STEPS, type ConditionChoice } from "./edit-rule";

/** An input named "name" or "classes" would hide the form's own property of that name. */
export const FIELD_PREFIX = "rule.";

const sentence = (code: string, blanks: Record<string, string>): string =>
  escaped(t(code)).replace(/\{(\w+)\}([,.:]?)/g, (whole, name: string, mark: string) =>
    name in blanks ? `<span class="unslotted-blank">${blanks[name] ?? ""}${mark}</span>` : whole,
  );

/** Such as "Target", or "Step 2: damage". */
export function fieldLabel(field: string): string {
  const [part, index, key] = field.split(".");
  if (part !== "then")
    return t(`builder.field.${field.replace(/\.(.)/, (_dot, first: string) => first.toUpperCase())}`);
  if (index === undefined) return t("builder.field.then");
  return t("builder.field.ofStep", { step: Number(index) + 1, field: t(`builder.stepField.${key ?? "effect"}`) });
}

const named = (field: string) => ({ name: FIELD_PREFIX + field, ariaLabel: fieldLabel(field) });

const menu = (field: string, value: string | number, values: readonly string[], labelOf: (value: string) => string) =>
  formInput({ ...named(field), field: { kind: "choice", values }, value, labelOf });

const wordsUnder = (group: string) => (value: string) => t(`builder.${group}.${value}`);

const formula = (field: string, value: unknown, placeholder?: string) =>
  formInput({ ...named(field), field: { kind: "formula", dice: true }, value, placeholder, dataset: { formula: "" } });

const levelMenu = (field: string, level: number) => menu(field, level, range(0, TOP_SPELL_LEVEL).map(String), String);

/** An input for one of the rule's own formulas. */
const formulaOf = (rule: CustomRule, field: string, blank?: string) =>
  formula(field, valueAt(rule, field.split(".")), blank);

function whenLine(rule: CustomRule): string {
  return sentence(`builder.line.${whenOf(rule)}`, {
    when: menu("when", whenOf(rule), WHENS, wordsUnder("when")),
    most: formulaOf(rule, "most", "1"),
    above: levelMenu("above", rule.above ?? 0),
  });
}

function scopeLine(rule: CustomRule, { casters, draft, addedClasses }: RulesForm): string {
  const { classes = [] } = rule;
  const [first, last] = levelsOf(rule);
  const chips = classes.map((id) => {
    const name = casters.className(id);
    return `<button type="button" class="unslotted-chip" data-action="editRule" data-edit="removeClass" data-class="${escaped(id)}"
      aria-label="${escaped(t("builder.removeClass", { name }))}">${escaped(name)}<i class="fa-solid fa-xmark" inert></i></button>`;
  });
  const others = casters.classIds(draft.rules, addedClasses).filter((id) => !classes.includes(id));
  const prompt = t(classes.length > 0 ? "builder.orClass" : "builder.anyClass");
  return sentence("builder.line.scope", {
    first: levelMenu("levels.first", first),
    last: levelMenu("levels.last", last),
    classes: chips.join("") + menu("classes", "", ["", ...others], (id) => (id ? casters.className(id) : prompt)),
    place: menu("place", rule.place ? "scene" : "anywhere", ["anywhere", "scene"], wordsUnder("place")),
  });
}

function rollLine(rule: CustomRule): string {
  const { roll } = rule;
  const kind = roll ? (roll.save ?? "formula") : "none";
  return sentence(`builder.line.roll.${roll?.save ? "save" : kind}`, {
    kind: menu("roll", kind, ["none", "formula", ...SAVES], wordsUnder("roll")),
    formula: formulaOf(rule, "roll.formula"),
    target: formulaOf(rule, "roll.target", t("builder.blank.target")),
    fumble: formulaOf(rule, "roll.fumble", "0"),
  });
}

function counterLine(rule: CustomRule): string {
  const { counter } = rule;
  return sentence(counter ? "builder.line.counter" : "builder.line.noCounter", {
    kind: menu(
      "counter",
      counter ? (counter.each ?? "caster") : "none",
      ["none", "caster", "spell"],
      wordsUnder("counter"),
    ),
    start: formulaOf(rule, "counter.start", "0"),
    min: formulaOf(rule, "counter.min", t("builder.blank.limit")),
    max: formulaOf(rule, "counter.max", t("builder.blank.limit")),
    reset: menu("counter.reset", counter?.reset ?? "long", ["long", "short"], wordsUnder("reset")),
  });
}

/** The names of the world's RollTables and of those in compendiums, by UUID. */
function rollTables(): Map<string, string> {
  const packs = game.packs.filter(({ documentName }) => documentName === "RollTable");
  return new Map([
    ...game.tables.map(({ uuid, name }) => [uuid, name] as const),
    ...packs.flatMap(({ index, title }) =>
      index.map(({ uuid, name = "" }) => [uuid, t("builder.packTable", { name, pack: title })] as const),
    ),
  ]);
}

/** The input for how much, which table or what line. */
function detailOf(step: RuleStep, field: (name: string) => string): string {
  const effect = effectOf(step);
  if (step.close) return step.rounds === undefined ? "" : formula(field("rounds"), step.rounds);
  if (step.table !== undefined) {
    const tables = rollTables();
    const uuids = [...new Set([...tables.keys(), step.table])];
    return menu(field("table"), step.table, uuids, (uuid) => tables.get(uuid) ?? t("builder.missingTable"));
  }
  if (step.say !== undefined) {
    const input = formInput({ ...named(field("say")), field: { kind: "text" }, value: step.say });
    return input.replace(/maxlength="\d+"/, `maxlength="${LONGEST_LINE}"`);
  }
  if (step.fatigue !== undefined && namedFatigue(step.fatigue)) {
    // A formula gives the category by its number.
    return menu(field("fatigue"), step.fatigue, [...FATIGUE_NAMES, "@spellLevel"], (each) =>
      t(namedFatigue(each) ? `fatigue.${each}` : "builder.byFormula"),
    );
  }
  return step[effect] === true ? "" : formula(field(effect), step[effect]);
}

function conditionOf(rule: CustomRule, step: RuleStep, field: (name: string) => string): string {
  const chosen = conditionChoice(step);
  const isOffered = (each: ConditionChoice) =>
    each === chosen ||
    (!QUOTED_EFFECTS.includes(effectOf(step)) && (rule.roll !== undefined || !needsRoll(NEW_CONDITIONS[each])));
  const offered = (Object.keys(NEW_CONDITIONS) as ConditionChoice[]).filter(isOffered);
  const condition = menu(field("if"), chosen, offered, wordsUnder("if"));
  if (typeof step.if !== "object") return sentence("builder.condition.plain", { condition });
  const value = "failBy" in step.if ? step.if.failBy : Number((step.if.poolAtMost * 100).toFixed(6));
  const amount = formInput({ ...named(field(chosen)), field: { kind: "number", min: 0, fractions: true }, value });
  return sentence(`builder.condition.${chosen}`, { condition, amount });
}

function stepView(rule: CustomRule, step: RuleStep, index: number) {
  const field = (name: string) => `then.${index}.${name}`;
  const detail = detailOf(step, field);
  const effect = menu(field("effect"), effectChoice(step), Object.keys(NEW_STEPS), wordsUnder("effect"));
  const duration = step.close
    ? menu(field("duration"), detail ? "rounds" : "rest", ["rest", "rounds"], wordsUnder("duration"))
    : "";
  const shape = step.close ? (detail ? "closeForRounds" : "closeUntilRest") : detail ? "withDetail" : "plain";
  return {
    index,
    number: index + 1,
    condition: conditionOf(rule, step, field),
    effect: sentence(`builder.step.${shape}`, { effect, duration, detail }),
  };
}

/** What templates/editor-rule.hbs draws. */
export const ruleView = (rule: CustomRule, form: RulesForm) => ({
  name: formInput({ ...named("name"), field: { kind: "text" }, value: rule.name }),
  lines: [whenLine(rule), scopeLine(rule, form), rollLine(rule), counterLine(rule)],
  steps: rule.then.map((step, index) => stepView(rule, step, index)),
  full: rule.then.length >= MOST_STEPS,
  names: (rule.roll ? ROLLED_NAMES : RULE_NAMES)
    .filter((name) => name !== "counter" || rule.counter)
    .map((name) => ({ name: `@${name}`, meaning: t(`builder.names.${name}`) })),
});
