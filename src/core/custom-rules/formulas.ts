import { CASTER_NAMES } from "../model/caster";
import { FATIGUE_NAMES, QUOTED_EFFECTS, type CustomRule } from "./schema";

/** The `@` names that every formula of a rule knows, beside the actor's roll data. */
export const RULE_NAMES = [
  "spellLevel",
  ...CASTER_NAMES,
  "cost",
  "count",
  "counter",
  "value",
  "max",
  "hitPoints",
  "maxHitPoints",
  "hitDice",
  "tide",
] as const;

/** The names that a step knows once its rule has rolled. */
export const ROLLED_NAMES = [...RULE_NAMES, "total", "natural"] as const;

export const readsRoll = (formula: string): boolean => /@(total|natural)(?![\w.])/.test(formula);

export const AMOUNT_FIELDS = [
  "cost",
  "boost",
  "saveDc",
  "damage",
  "hitDice",
  "exhaustion",
  "fatigue",
  "counter",
  "rounds",
] as const;

/** The number of a category of fatigue that is given by its name, or 0. */
export const namedFatigue = (text: string): number => FATIGUE_NAMES.findIndex((name) => name === text) + 1;

export interface RuleFormula {
  /** From the rule, such as "then.1.damage". */
  path: string;
  formula: string;
  /** Whether it may roll dice. */
  dice: boolean;
  /** Whether it knows `ROLLED_NAMES`. */
  afterRoll: boolean;
}

/** Every formula in a rule. */
export function formulasOf({ most, counter, roll, then }: CustomRule): RuleFormula[] {
  const own = Object.entries({
    most,
    "counter.start": counter?.start,
    "counter.min": counter?.min,
    "counter.max": counter?.max,
    "roll.formula": roll?.formula,
    "roll.target": roll?.target,
    "roll.fumble": roll?.fumble,
  }).map(([path, formula]) => ({ path, formula, dice: path === "roll.formula", afterRoll: false }));
  const ofSteps = then.flatMap((step, index) =>
    AMOUNT_FIELDS.map((field) => {
      const dice = !QUOTED_EFFECTS.some((name) => name === field);
      const formula = field === "fatigue" && namedFatigue(step.fatigue ?? "") ? undefined : step[field];
      return { path: `then.${index}.${field}`, formula, dice, afterRoll: dice && roll !== undefined };
    }),
  );
  return [...own, ...ofSteps].filter((each): each is RuleFormula => each.formula !== undefined);
}
