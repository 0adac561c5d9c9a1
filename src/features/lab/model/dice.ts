import { memoize, sumBy } from "es-toolkit";
import type { Creature } from "../../../core/model/creature";
import { oddsOf, parseFormula, rollFormula } from "../../../core/model/formula";
import { passes, type Dice, type FormulaData, type RollResult } from "../../../core/model/ruleset";

/** The lab's dice. They fall in every way in turn, at random from a seed, or at their average. */

/** Decides which of several things happens, given the chance of each. */
type Choose = (chances: readonly number[]) => number;

/** Thrown when the ways in which dice can fall are too many to count. */
export class TooManyWays extends Error {}

const MOST_WAYS = 500;

export interface Way<Result> {
  chance: number;
  result: Result;
}

/** Gives a `Choose` for each run of something, until the runs have covered every way that its choices can go. */
function* everyChoice(): Generator<{ choose: Choose; chance: () => number }> {
  const ways = [{ picks: [] as number[], chance: 1 }];
  for (const way of ways) {
    let used = 0;
    const choose: Choose = (chances) => {
      if (used === way.picks.length) {
        const possible = [...chances.entries()].filter(([, chance]) => chance > 0);
        const [first, ...others] = possible.map(([pick, chance]) => ({
          picks: [...way.picks, pick],
          chance: way.chance * chance,
        }));
        Object.assign(way, first);
        if (ways.push(...others) > MOST_WAYS) throw new TooManyWays();
      }
      return way.picks[used++] ?? 0;
    };
    yield { choose, chance: () => way.chance };
  }
}

/** Each distinct result of a formula. The first die is part of a result, since a fumble depends on it. */
function resultsOf(formula: string): Way<RollResult>[] {
  const expression = parseFormula(formula) ?? 0;
  const all: Way<RollResult>[] = [];
  for (const { choose, chance } of everyChoice()) {
    const result = rollFormula(expression, (faces) => choose(Array<number>(faces).fill(1 / faces)) + 1);
    all.push({ result, chance: chance() });
  }
  const alike = Map.groupBy(all, ({ result }) => `${result.total} ${String(result.faces[0])}`);
  return [...alike.values()].map((ways) => ({
    result: (ways[0] as Way<RollResult>).result,
    chance: sumBy(ways, ({ chance }) => chance),
  }));
}

/** What the dice need to know of the caster. */
export interface Roller extends Pick<Creature, "saveChance"> {
  saveDc: number;
  fill(formula: string, data?: FormulaData): string;
}

function diceFor(roller: Roller, roll: (formula: string) => RollResult, choose: Choose): Dice {
  return {
    roll: (formula, _label, data) => Promise.resolve(roll(roller.fill(formula, data))),
    save(_label, check) {
      if (!check) {
        const chance = roller.saveChance(roller.saveDc);
        return Promise.resolve({ success: choose([chance, 1 - chance]) === 0 });
      }
      // A rule may ask by how much a save failed, so the bonus is worked back from the odds.
      const bonus = Math.round(roller.saveChance(11, check.ability) * 20) - 10;
      const result = roll(`1d20 + (${bonus})`);
      return Promise.resolve({ ...result, success: passes(result, check) });
    },
    draw: () => Promise.resolve([]),
  };
}

/** Gives a function that plays something once for every way in which its dice can fall. */
export function everyWay(roller: Roller) {
  const knownResults = memoize(resultsOf);
  return async <Result>(play: (dice: Dice) => Promise<Result>): Promise<Way<Result>[]> => {
    const ways: Way<Result>[] = [];
    for (const { choose, chance } of everyChoice()) {
      const roll = (formula: string) => {
        const results = knownResults(formula);
        return (results[choose(results.map((each) => each.chance))] as Way<RollResult>).result;
      };
      const result = await play(diceFor(roller, roll, choose));
      ways.push({ result, chance: chance() });
    }
    return ways;
  };
}

/** The same seed always gives the same rolls, so that a figure moves only when a setting does. */
export function seededDice(roller: Roller, seed: number): Dice {
  let state = seed;
  // A linear congruential generator, with the constants of Numerical Recipes.
  const random = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  const parsed = memoize((formula: string) => parseFormula(formula) ?? 0);
  const roll = (formula: string) => rollFormula(parsed(formula), (faces) => 1 + Math.floor(random() * faces));
  return diceFor(roller, roll, ([first = 1]) => (random() < first ? 0 : 1));
}

/** Every roll comes to its mean, fractions included. */
export function averageDice(roller: Roller): Dice {
  const mean = (formula: string) => sumBy([...(oddsOf(formula) ?? [])], ([total, chance]) => total * chance);
  const roll = (formula: string) => ({ total: Number(mean(formula).toFixed(6)), faces: [] });
  return diceFor(roller, roll, () => 0);
}
