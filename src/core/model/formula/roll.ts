import { sum } from "es-toolkit";
import type { DiceModifier, Expression } from "./parse";

/** The face that the next die of this size shows. */
export type NextFace = (faces: number) => number;

/** Stops a die that would reroll or explode for ever. */
const MOST_REROLLS = 1000;

function matches(face: number, comparison: string | undefined, value: number): boolean {
  const tests = { "<": face < value, "<=": face <= value, ">": face > value, ">=": face >= value };
  return comparison && comparison in tests ? tests[comparison as keyof typeof tests] : face === value;
}

/** Keeps the `count` highest or lowest, in the order rolled. */
function keep(rolled: number[], count: number, highest: boolean): number[] {
  const ranked = [...rolled.entries()].sort(([, a], [, b]) => (highest ? b - a : a - b));
  const kept = new Set(ranked.slice(0, Math.max(0, count)).map(([index]) => index));
  return rolled.filter((_face, index) => kept.has(index));
}

function modify(rolled: number[], { name, comparison, value }: DiceModifier, faces: number, next: NextFace): number[] {
  const again = (face: number, usual: number, most: number): number[] => {
    const run = [face];
    while (run.length <= most && matches(run.at(-1) ?? 0, comparison, value ?? usual)) run.push(next(faces));
    return run;
  };
  const amount = value ?? 1;
  switch (name) {
    case "k":
    case "kh":
    case "kl":
      return keep(rolled, amount, name !== "kl");
    case "d":
    case "dl":
    case "dh":
      return keep(rolled, rolled.length - amount, name !== "dh");
    case "min":
    case "max":
      return rolled.map((face) => (name === "min" ? Math.max(face, amount) : Math.min(face, amount)));
    case "r":
    case "rr":
      return rolled.flatMap((face) => again(face, 1, name === "r" ? 1 : MOST_REROLLS).slice(-1));
    case "x":
    case "xo":
      return rolled.flatMap((face) => again(face, faces, name === "xo" ? 1 : MOST_REROLLS));
    default:
      return rolled;
  }
}

export const countsFaces = ({ name }: DiceModifier): boolean => name === "cs" || name === "cf";

/** One term of dice: its total, and the faces that count. */
export function rollDice(count: number, faces: number, modifiers: DiceModifier[], next: NextFace) {
  const rolled = Array.from({ length: count }, () => next(faces));
  const kept = modifiers.reduce((before, modifier) => modify(before, modifier, faces, next), rolled);
  const counted = modifiers.find(countsFaces);
  const isCounted = (face: number) =>
    matches(face, counted?.comparison, counted?.value ?? (counted?.name === "cs" ? faces : 1));
  return { total: counted ? kept.filter(isCounted).length : sum(kept), faces: kept };
}

/** Rolls a formula with the dice that `next` gives, such as seeded ones. */
export function rollFormula(expression: Expression, next: NextFace): { total: number; faces: number[] } {
  const faces: number[] = [];
  function valueOf(part: Expression): number {
    if (typeof part === "number") return part;
    if ("apply" in part) return part.apply(...part.operands.map(valueOf));
    const rolled = rollDice(valueOf(part.count), valueOf(part.faces), part.modifiers, next);
    faces.push(...rolled.faces);
    return rolled.total;
  }
  return { total: valueOf(expression), faces };
}
