import { mergeWith } from "es-toolkit";
import { VERDICTS, type Outcome, type Verdict } from "./ruleset";

export const gravest = (a: Verdict, b: Verdict): Verdict => (VERDICTS.indexOf(a) > VERDICTS.indexOf(b) ? a : b);

/** The numbers that add up when two parts of a cast both have them. */
const TOTALS = ["hp", "exhaustion", "hitDice", "sorceryPoints", "burnout", "spendHitDice"];

function combine(a: unknown, b: unknown, key: string): unknown {
  if (a === undefined || b === undefined) return structuredClone(a ?? b);
  if (Array.isArray(a) && Array.isArray(b)) return [...(a as unknown[]), ...(b as unknown[])];
  if (key === "verdict") return gravest(a as Verdict, b as Verdict);
  if (key === "goesOff") return a && b;
  if (typeof a !== "number" || typeof b !== "number") return undefined;
  return TOTALS.includes(key) ? a + b : key === "tire" || key === "left" ? Math.max(a, b) : b;
}

/** The parts of one cast as one outcome. Lists join, costs add up, and the worst fatigue and verdict stand. */
export const mergeOutcomes = <Change>(...parts: Partial<Outcome<Change>>[]): Outcome<Change> =>
  parts.reduce<Outcome<Change>>((merged, part) => mergeWith(merged, part, combine), { change: {} } as Outcome<Change>);
