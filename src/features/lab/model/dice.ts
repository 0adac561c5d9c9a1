import type { Dice, FormulaData, RuleContext } from "../../../core/model/ruleset";
import { range, sum } from "../../../core/model/tables";

/** Dice that are counted and never rolled. */

export type Measure = RuleContext["formulaRange"];

/** The chance of each total. */
export type Odds = Map<number, number>;

/** A formula whose every result cannot be listed, such as one with exploding dice. */
export class Uncountable extends Error {
  constructor(readonly formula: string) {
    super(`Cannot count the results of ${formula}`);
  }
}

const DICE_TERM = /(?<![\w@.)])(\d*)d(\d+)(k[hl]1?)?(?![\w<>=])/i;
const PLAIN_SUM = /^\d+( [+-] \d+)*$/;
const MOST_TOTALS = 10_000;

export function addChance<Key>(odds: Map<Key, number>, key: Key, chance: number): void {
  odds.set(key, (odds.get(key) ?? 0) + chance);
}

function termOdds(count: number, faces: number, keep = ""): Odds {
  const combine = keep ? (keep.toLowerCase().startsWith("kh") ? Math.max : Math.min) : (a: number, b: number) => a + b;
  let odds: Odds = new Map(count === 0 ? [[0, 1]] : range(1, faces).map((face) => [face, 1 / faces]));
  for (let die = 1; die < count; die++) {
    const next: Odds = new Map();
    for (const [total, chance] of odds) {
      for (let face = 1; face <= faces; face++) addChance(next, combine(total, face), chance / faces);
    }
    odds = next;
  }
  return odds;
}

/** Writes each total of each term of dice into the formula in turn, and leaves the arithmetic to `formulaRange`. */
function oddsOf(formula: string, data: FormulaData | undefined, formulaRange: Measure): Odds {
  const odds: Odds = new Map();
  const expand = (text: string, chance: number, ways: number): void => {
    const [term, digits = "", faces = "", keep] = DICE_TERM.exec(text) ?? [];
    if (term) {
      const count = Number(digits || 1);
      const totals = ways * Number(faces) * (keep ? 1 : count);
      if (totals > MOST_TOTALS || count > MOST_TOTALS) throw new Uncountable(formula);
      for (const [total, share] of termOdds(count, Number(faces), keep)) {
        expand(text.replace(DICE_TERM, String(total)), chance * share, totals);
      }
    } else if (PLAIN_SUM.test(text)) {
      addChance(odds, sum((text.replaceAll(" ", "").match(/-?\d+/g) ?? []).map(Number)), chance);
    } else {
      const spread = formulaRange(text, data);
      if (!spread || spread.min !== spread.max) throw new Uncountable(formula);
      addChance(odds, spread.min, chance);
    }
  };
  expand(formula, 1, 1);
  return odds;
}

export type OddsOf = (formula: string, data?: FormulaData) => Odds;

/** Remembers an answer for each formula, since the same few are asked for thousands of times. */
export function byFormula<Answer>(work: (formula: string, data?: FormulaData) => Answer) {
  const known = new Map<string, Answer>();
  return (formula: string, data?: FormulaData): Answer => {
    const key = formula.includes("@") ? JSON.stringify([formula, data]) : formula;
    if (!known.has(key)) known.set(key, work(formula, data));
    return known.get(key) as Answer;
  };
}

export const oddsTable = (formulaRange: Measure): OddsOf =>
  byFormula((formula, data) => oddsOf(formula, data, formulaRange));

/** The lab stops before any cast whose save matters. */
const save = () => Promise.resolve({ success: true });

export const LUCK = {
  worst: (odds: Odds) => Math.min(...odds.keys()),
  average: (odds: Odds) => Number(sum([...odds].map(([total, chance]) => total * chance)).toFixed(6)),
  best: (odds: Odds) => Math.max(...odds.keys()),
};
export type Luck = keyof typeof LUCK;

export const loadedDice = (odds: OddsOf, luck: Luck): Dice => ({
  roll: (formula, _label, data) => Promise.resolve({ total: LUCK[luck](odds(formula, data)), faces: [] }),
  save,
});

export interface Branch<Result> {
  chance: number;
  result: Result;
}

/** Plays something once for every way in which its dice can fall. */
export async function everyWay<Result>(
  odds: OddsOf,
  play: (dice: Dice) => Result | Promise<Result>,
): Promise<Branch<Result>[]> {
  const branches: Branch<Result>[] = [];
  const waiting = [{ totals: [] as number[], chance: 1 }];
  for (const way of waiting) {
    let rolls = 0;
    const roll: Dice["roll"] = (formula, _label, data) => {
      if (rolls === way.totals.length) {
        const [first, ...others] = [...odds(formula, data)].map(([total, chance]) => ({
          totals: [...way.totals, total],
          chance: way.chance * chance,
        }));
        Object.assign(way, first);
        if (waiting.push(...others) > MOST_TOTALS) throw new Uncountable(formula);
      }
      return Promise.resolve({ total: way.totals[rolls++] ?? 0, faces: [] });
    };
    const result = await play({ roll, save });
    branches.push({ chance: way.chance, result });
  }
  return branches;
}
