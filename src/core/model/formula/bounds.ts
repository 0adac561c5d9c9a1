import type { Range } from "../ruleset";
import { OPERATORS, type Call, type DiceTerm, type Expression } from "./parse";
import { countsFaces, rollDice, rollFormula } from "./roll";

/** In one formula. Whoever types more has made a mistake, and rolling them would stall the table. */
const MOST_DICE = 1000;
const MOST_FACES = 10_000;

const NO_BOUNDS: Range = { min: NaN, max: NaN };
const spanning = (values: number[]): Range => ({ min: Math.min(...values), max: Math.max(...values) });

export const diceIn = (expression: Expression): DiceTerm[] =>
  typeof expression === "number"
    ? []
    : "apply" in expression
      ? expression.operands.flatMap(diceIn)
      : [...diceIn(expression.count), ...diceIn(expression.faces), expression];

function diceBounds({ modifiers, ...term }: DiceTerm): Range {
  const [count, faces] = [rangeOf(term.count), rangeOf(term.faces)];
  if (!(count.min >= 0 && count.max <= MOST_DICE && faces.min >= 1 && faces.max <= MOST_FACES)) return NO_BOUNDS;
  const has = (name: string) => modifiers.some((modifier) => modifier.name === name);
  const growth = has("x") ? Infinity : has("xo") ? 2 : 1;
  const plain = modifiers.filter(({ name }) => !/^[rxc]/.test(name));
  const least = rollDice(count.min, faces.min, plain, () => 1);
  const most = rollDice(count.max, faces.max, plain, () => faces.max);
  const [min, max] = modifiers.some(countsFaces) ? [0, most.faces.length] : [least.total, most.total];
  return { min, max: max && max * growth };
}

function callBounds({ apply, operands }: Call): Range {
  const ranges = operands.map(rangeOf);
  const [first, second] = ranges;
  // A function of more than two numbers never falls as one of them rises.
  if (!first || ranges.length > 2) {
    return { min: apply(...ranges.map(({ min }) => min)), max: apply(...ranges.map(({ max }) => max)) };
  }
  if (apply === OPERATORS["%"] && second && ranges.some(({ min, max }) => min !== max)) {
    return second.min > 0 ? { min: first.min < 0 ? -second.max : 0, max: second.max } : NO_BOUNDS;
  }
  // The extremes lie at the ends, or at 0 for the likes of `abs`.
  const corners = ({ min, max }: Range) => (min < 0 && max > 0 ? [min, 0, max] : [min, max]);
  if (apply === OPERATORS["/"] && second && corners(second).includes(0)) return NO_BOUNDS;
  return spanning(corners(first).flatMap((a) => (second ? corners(second).map((b) => apply(a, b)) : [apply(a)])));
}

function rangeOf(expression: Expression): Range {
  if (typeof expression === "number") return { min: expression, max: expression };
  return "apply" in expression ? callBounds(expression) : diceBounds(expression);
}

/** The least and the most that a formula can give. With dice that explode, one of them is infinite. */
export function boundsOf(expression: Expression): Range | undefined {
  const dice = diceIn(expression);
  const count = dice.reduce((total, term) => total + rangeOf(term.count).max, 0);
  const { min, max } = count <= MOST_DICE ? rangeOf(expression) : NO_BOUNDS;
  return min <= max && (Number.isFinite(min) || Number.isFinite(max)) ? { min, max } : undefined;
}

/** Whether a higher die can give less, as where dice are subtracted or divided by, however that is spelled. */
export function subtractsDice(expression: Expression): boolean {
  const { min, max } = rangeOf(expression);
  const withFaces = (part: Expression, end: keyof Range): Expression =>
    typeof part === "number"
      ? part
      : "apply" in part
        ? { ...part, operands: part.operands.map((operand) => withFaces(operand, end)) }
        : diceBounds(part)[end];
  const totalAt = (end: keyof Range) => rollFormula(withFaces(expression, end), () => 1).total;
  return totalAt("min") !== min || totalAt("max") !== max;
}
