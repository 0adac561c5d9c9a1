import { Die, FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, StringTerm } from "./terms.js";

const MODIFIER = /(?:kh|kl|k|dh|dl|min|max)\d*/g;
const MODIFIERS = new RegExp(`^(?:${MODIFIER.source})*`);

/** Splits a formula into terms. Operands and operators alternate, and a sign may lead any operand. */
export function parseFormula(formula) {
  let rest = formula.trim();
  const fail = () => {
    throw new Error(`The formula "${formula}" cannot be read at "${rest}"`);
  };
  const take = (pattern) => {
    const match = rest.match(pattern)?.[0];
    if (match) rest = rest.slice(match.length);
    return match;
  };

  /** The comma-separated contents of the parentheses that come next. */
  function takeGroup() {
    if (!rest.startsWith("(")) return undefined;
    const parts = [""];
    let depth = 0;
    for (const [index, character] of rest.split("").entries()) {
      if (character === ")" && --depth === 0) {
        rest = rest.slice(index + 1);
        return parts.map((part) => part.trim());
      }
      if (character === "," && depth === 1) parts.push("");
      else if (index) parts[parts.length - 1] += character;
      if (character === "(") depth++;
    }
    fail();
  }

  function takeAmount() {
    const group = takeGroup();
    if (group) return group.length === 1 && group[0] ? `(${group[0]})` : fail();
    const digits = take(/^(\d+(\.\d+)?|\.\d+)/);
    return digits && Number(digits);
  }

  function takeOperand() {
    const amount = takeAmount();
    if (take(/^d(?=[\d(])/i)) {
      const faces = takeAmount();
      return new Die({ number: amount ?? 1, faces, modifiers: take(MODIFIERS).match(MODIFIER) ?? [] });
    }
    if (typeof amount === "number") return new NumericTerm({ number: amount });
    if (amount) return new ParentheticalTerm({ term: amount.slice(1, -1) });
    const fn = take(/^[a-z_$][\w$]*(?=\()/i);
    if (fn) return new FunctionTerm({ fn, terms: takeGroup().filter(Boolean) });
    return new StringTerm({ term: take(/^[^\s(){}[\]+\-*/%,]+/) ?? fail() });
  }

  const terms = [];
  while (rest) {
    if (terms.length) terms.push(new OperatorTerm({ operator: take(/^[-+*/%]/) ?? fail() }));
    const minuses = take(/^[-+\s]*/).split("-").length - 1;
    if (minuses % 2) terms.push(new OperatorTerm({ operator: "-" }));
    const operand = takeOperand();
    const flavor = take(/^\s*\[[^\]]*\]/);
    if (flavor) operand.options.flavor = flavor.trim().slice(1, -1);
    terms.push(operand);
    take(/^\s+/);
  }
  return terms;
}

/** The total of evaluated terms, with multiplication before addition. */
export function totalOf(terms) {
  const addends = [];
  let [operator, sign] = [null, 1];
  for (const term of terms) {
    if (term.operator === "-") sign = -sign;
    else if (term.operator) operator = term.operator;
    else {
      const value = sign * term.total;
      if (operator === "*") addends.push(addends.pop() * value);
      else if (operator === "/") addends.push(addends.pop() / value);
      else if (operator === "%") addends.push(addends.pop() % value);
      else addends.push(value);
      [operator, sign] = [null, 1];
    }
  }
  return addends.reduce((sum, value) => sum + value, 0);
}
