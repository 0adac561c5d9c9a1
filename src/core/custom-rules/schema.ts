import * as v from "valibot";
import { formulaText, shortText } from "../model/option";
import { phrase, type Phrase } from "../model/phrase";
import { InvalidData, notArray } from "../model/stored";
import { TOP_SPELL_LEVEL } from "../model/tables";

/** The shape of a custom rule, as files, the API and the editor write it. docs/custom-rules.md describes it. */

export const MOST_RULES = 50;
export const MOST_STEPS = 20;
export const LONGEST_NAME = 60;
export const LONGEST_LINE = 500;
const MOST_CLASSES = 100;

export const WHENS = ["always", "chosen", "short"] as const;
/** "spellcasting" is the ability that the caster casts the spell with. */
export const SAVES = ["str", "dex", "con", "int", "wis", "cha", "spellcasting"] as const;
export const FATIGUE_NAMES = ["light", "moderate", "heavy", "severe", "mortal"] as const;

/** A number stands for the formula that spells it. */
const amount = v.pipe(
  v.union([v.pipe(v.number(), v.finite()), v.pipe(formulaText, v.regex(/\S/))]),
  v.transform((value) => String(value).trim()),
);
const line = (longest: number) => v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(longest));
const within = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const spellLevel = v.pipe(within(0, TOP_SPELL_LEVEL), v.integer());
const optionalKeys = <Entries extends v.ObjectEntries>(entries: Entries) => v.partial(v.strictObject(entries));

const condition = v.union([
  v.picklist(["pass", "fail", "fumble"]),
  v.strictObject({ failBy: within(0, 1000) }),
  v.strictObject({ poolAtMost: within(0, 1) }),
]);
export type Condition = v.InferOutput<typeof condition>;

const effects = {
  cost: amount,
  boost: amount,
  saveDc: amount,
  waive: v.literal(true),
  lose: v.literal(true),
  damage: amount,
  hitDice: amount,
  exhaustion: amount,
  /** One of `FATIGUE_NAMES`, or a formula for its number from 1. */
  fatigue: amount,
  close: v.picklist(["spell", "level"]),
  counter: amount,
  /** A RollTable's UUID. */
  table: line(200),
  say: line(LONGEST_LINE),
};
export type EffectName = keyof typeof effects;
export const EFFECTS = Object.keys(effects) as EffectName[];

/** The effects that the quote includes. They take no `if` and no dice. */
export const QUOTED_EFFECTS: readonly EffectName[] = ["cost", "boost", "saveDc"];

const step = notArray(optionalKeys({ if: condition, ...effects, rounds: amount }));
/** Exactly one effect is set. */
export type RuleStep = v.InferOutput<typeof step>;

const counter = optionalKeys({
  start: amount,
  min: amount,
  max: amount,
  each: v.picklist(["caster", "spell"]),
  reset: v.picklist(["long", "short"]),
});

const roll = optionalKeys({ formula: amount, save: v.picklist(SAVES), target: amount, fumble: amount });

const rule = v.strictObject({
  name: line(LONGEST_NAME),
  when: v.optional(v.picklist(WHENS)),
  most: v.optional(amount),
  above: v.optional(spellLevel),
  levels: v.optional(
    v.pipe(
      v.strictTuple([spellLevel, spellLevel]),
      v.check(([first, last]) => first <= last),
    ),
  ),
  classes: v.optional(
    v.pipe(v.array(v.pipe(shortText, v.trim(), v.nonEmpty(), v.toLowerCase())), v.maxLength(MOST_CLASSES)),
  ),
  place: v.optional(v.boolean()),
  counter: v.optional(notArray(counter)),
  roll: v.optional(notArray(roll)),
  then: v.pipe(v.array(step), v.maxLength(MOST_STEPS)),
});
export type CustomRule = v.InferOutput<typeof rule>;

/** Checks each field by itself. `checkStructure` checks them against each other. */
export const customRulesSchema = v.pipe(v.array(notArray(rule)), v.maxLength(MOST_RULES));

export const whenOf = ({ when = "always" }: CustomRule) => when;
export const levelsOf = ({ levels = [1, TOP_SPELL_LEVEL] }: CustomRule) => levels;
export const coversClass = ({ classes = [] }: CustomRule, { id }: { id: string }): boolean =>
  classes.length === 0 || classes.includes(id);
export const effectsOf = (each: RuleStep): EffectName[] => EFFECTS.filter((name) => each[name] !== undefined);

export const needsRoll = (test: Condition | undefined): boolean =>
  typeof test === "string" || (test !== undefined && "failBy" in test);

/** A fault in the house rules, with a sentence that says what its field takes. */
export class InvalidRule extends InvalidData {
  constructor(
    path: string,
    readonly reason: Phrase,
  ) {
    super(path);
  }
}

/** The field at fault, from the rule or step, and the key of its sentence under `ruleFault`. */
type Fault = [field: string, reason: string];

function stepFault({ roll, counter }: CustomRule, each: RuleStep): Fault | undefined {
  const [effect, another] = effectsOf(each);
  if (!effect || another) return [another ? `.${another}` : "", "oneEffect"];
  if (each.if && QUOTED_EFFECTS.includes(effect)) return [".if", "noCondition"];
  if (needsRoll(each.if) && !roll) return [".if", "needsRoll"];
  if (each.if === "fumble" && !roll?.fumble) return [".if", "needsFumble"];
  if (each.rounds && effect !== "close") return [".rounds", "needsClose"];
  return effect === "counter" && !counter ? [".counter", "needsCounter"] : undefined;
}

function ruleFault(each: CustomRule): Fault | undefined {
  const { when, most, above, roll, then } = each;
  if (most !== undefined && when !== "chosen") return ["most", "needsChosen"];
  if (above !== undefined && when !== "short") return ["above", "needsShort"];
  if (roll && !roll.formula === !roll.save) return [roll.save ? "roll.save" : "roll.formula", "formulaOrSave"];
  // With no target, a roll can only fumble, or give its total to the steps.
  const isJudged = ({ if: test }: RuleStep) => needsRoll(test) && (typeof test === "object" || !roll?.fumble);
  if (roll && !roll.target && (roll.save || then.some(isJudged))) return ["roll.target", "needsTarget"];
  if (then.length === 0 && !roll) return ["then", "needsStep"];
  for (const [index, step] of then.entries()) {
    const [field, reason] = stepFault(each, step) ?? [];
    if (reason) return [`then.${index}${field}`, reason];
  }
  return undefined;
}

/** Throws `InvalidRule` where fields that are each valid do not fit together. `where` is the list's path. */
export function checkStructure(rules: readonly CustomRule[], where: string): void {
  for (const [index, each] of rules.entries()) {
    const isFirst = rules.findIndex(({ name }) => name.toLowerCase() === each.name.toLowerCase()) === index;
    const [field, reason] = (isFirst ? ruleFault(each) : ["name", "sameName"]) ?? [];
    if (reason) throw new InvalidRule(`${where}.${index}.${field}`, phrase(`ruleFault.${reason}`));
  }
}
