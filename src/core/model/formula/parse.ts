import { clamp, sum as total } from "es-toolkit";

/**
 * Reads Foundry's roll formulas, with their `@` names already filled in. Foundry rolls them in play. This is for what
 * it cannot say: a formula's true bounds, its odds, and a roll with seeded dice.
 */

export interface DiceModifier {
  name: string;
  comparison?: string;
  value?: number;
}

export interface DiceTerm {
  count: Expression;
  faces: Expression;
  modifiers: DiceModifier[];
}

/** An operator or a function. */
export interface Call {
  apply: (...values: number[]) => number;
  operands: Expression[];
}

export type Expression = number | DiceTerm | Call;

export const OPERATORS = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
  "%": (a: number, b: number) => a % b,
};

const { abs, ceil, floor, max, min, pow, round, sign, sqrt, trunc } = Math;
const add = (...values: number[]) => total(values);
const FUNCTIONS = new Map<string, Call["apply"]>(
  Object.entries({ abs, ceil, clamp, floor, max, min, pow, round, sign, sqrt, trunc }),
);

const MODIFIER = /^(kh|kl|k|dh|dl|d|min|max|rr|r|xo|x|cs|cf)(<=|>=|<|>|=)?(\d+)?/;

/** Gives nothing for a formula that is malformed, or that uses more of Foundry's syntax than is known here. */
export function parseFormula(formula: string): Expression | undefined {
  // Square brackets only label a term.
  let rest = formula.toLowerCase().replace(/\[[^\]]*\]/g, "");

  function take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(rest);
    rest = rest.slice(match?.[0].length ?? 0);
    return match;
  }

  function need(pattern: RegExp): string {
    const match = take(pattern);
    if (!match) throw new SyntaxError(formula);
    return match[0];
  }

  function listUntil(end: RegExp): Expression[] {
    const items = [sum()];
    while (take(/^\s*,/)) items.push(sum());
    need(end);
    return items;
  }

  function amount(): Expression {
    if (!take(/^\(/)) return Number(need(/^(\d+(\.\d+)?|\.\d+)/));
    const inner = sum();
    need(/^\s*\)/);
    return inner;
  }

  function dice(count: Expression): DiceTerm {
    const term: DiceTerm = { count, faces: amount(), modifiers: [] };
    for (let found; (found = take(MODIFIER));) {
      const [, name = "", comparison, digits] = found;
      term.modifiers.push({ name, comparison, value: digits ? Number(digits) : undefined });
    }
    return term;
  }

  function operand(): Expression {
    const [, prefix] = take(/^\s*([-+])?/) ?? [];
    if (prefix) return prefix === "+" ? operand() : { apply: OPERATORS["-"], operands: [0, operand()] };
    if (take(/^\{/)) {
      const operands = listUntil(/^\s*\}/);
      const [keep] = take(/^k[hl]?1?/) ?? [];
      return { apply: keep ? (keep.startsWith("kl") ? min : max) : add, operands };
    }
    if (take(/^d(?=[\d(])/)) return dice(1);
    const [, name] = take(/^([a-z]+)\(/) ?? [];
    const apply = FUNCTIONS.get(name ?? "");
    if (name && !apply) throw new SyntaxError(formula);
    const value = apply ? { apply, operands: listUntil(/^\s*\)/) } : amount();
    return take(/^d(?=[\d(])/) ? dice(value) : value;
  }

  function chain(operator: RegExp, next: () => Expression): Expression {
    let left = next();
    for (let found; (found = take(operator));) {
      left = { apply: OPERATORS[found[1] as keyof typeof OPERATORS], operands: [left, next()] };
    }
    return left;
  }

  const sum = (): Expression => chain(/^\s*([-+])/, () => chain(/^\s*([*/%])/, operand));

  try {
    const whole = sum();
    return rest.trim() === "" ? whole : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Fills in the `@` names that `data` has, and leaves the rest. */
export const fillNames = (formula: string, data: Record<string, number>): string =>
  formula.replace(/@(\w+)(?![\w.])/g, (whole, name: string) =>
    Object.hasOwn(data, name) ? plainNumber(data[name]) : whole,
  );

/** Foundry cannot read an exponent, such as that of 1e-7. */
const plainNumber = (value = 0): string => String(Number(value.toFixed(6)));
