import { range } from "../tables";
import { diceIn } from "./bounds";
import { OPERATORS, parseFormula, type DiceModifier, type Expression } from "./parse";
import { rollDice } from "./roll";

/** The chance of each total. */
type Odds = Map<number, number>;

/** Cases counted for one formula, which takes some milliseconds. */
const MOST_CASES = 50_000;
/** A run of exploding dice that is less likely than this is left out. */
const NEGLIGIBLE = 1e-9;

class TooManyCases extends Error {}

function addChance(odds: Odds, total: number, chance: number): void {
  odds.set(total, (odds.get(total) ?? 0) + chance);
}

/**
 * Gives nothing for a formula that cannot be read, or has too many cases to count. With `fumble`, the rolls whose first
 * die shows that or less are left out, so the chances add up to less than 1.
 */
export function oddsOf(formula: string, fumble = 0): Odds | undefined {
  const expression = parseFormula(formula);
  if (expression === undefined) return undefined;
  const [first] = diceIn(expression);
  let cases = 0;
  const spend = (more: number) => {
    if ((cases += more) > MOST_CASES) throw new TooManyCases();
  };

  /** Calls `visit` with each combination of values, and its chance. */
  function combine(
    parts: Odds[],
    visit: (values: number[], chance: number) => void,
    values: number[] = [],
    chance = 1,
  ) {
    const part = parts[values.length];
    spend(1);
    if (!part) visit(values, chance);
    for (const [value, share] of part ?? []) combine(parts, visit, [...values, value], chance * share);
  }

  function applied(apply: (...values: number[]) => number, parts: Odds[]): Odds {
    const odds: Odds = new Map();
    combine(parts, (values, chance) => {
      addChance(odds, apply(...values), chance);
    });
    return odds;
  }

  /** Rolls the dice once for each way in which they can fall. */
  function everyWay(count: number, faces: number, modifiers: DiceModifier[], above: number): Odds {
    const odds: Odds = new Map();
    const ways: number[][] = [[]];
    for (const way of ways) {
      let used = 0;
      const rolled = rollDice(count, faces, modifiers, () => {
        if (used === way.length) {
          spend(faces);
          if (faces ** -used > NEGLIGIBLE) ways.push(...range(2, faces).map((face) => [...way, face]));
          way.push(1);
        }
        return way[used++] ?? 1;
      });
      if ((rolled.faces[0] ?? Infinity) > above) addChance(odds, rolled.total, faces ** -way.length);
    }
    return odds;
  }

  function diceOdds(count: number, faces: number, modifiers: DiceModifier[], above: number): Odds {
    if (modifiers.length > 0 || count < 2) return everyWay(count, faces, modifiers, above);
    const die = everyWay(1, faces, [], 0);
    return range(2, count).reduce((sum) => applied(OPERATORS["+"], [sum, die]), everyWay(1, faces, [], above));
  }

  function oddsOfPart(part: Expression): Odds {
    if (typeof part === "number") return new Map([[part, 1]]);
    if ("apply" in part) return applied(part.apply, part.operands.map(oddsOfPart));
    const odds: Odds = new Map();
    combine([oddsOfPart(part.count), oddsOfPart(part.faces)], ([count = 0, faces = 1], chance) => {
      for (const [total, share] of diceOdds(count, faces, part.modifiers, part === first ? fumble : 0)) {
        addChance(odds, total, chance * share);
      }
    });
    return odds;
  }

  try {
    return oddsOfPart(expression);
  } catch (error) {
    if (error instanceof TooManyCases) return undefined;
    throw error;
  }
}

export const chanceOfAtLeast = (odds: Odds, target: number): number =>
  [...odds].reduce((chance, [total, share]) => (total >= target ? chance + share : chance), 0);
