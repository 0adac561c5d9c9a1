import * as v from "valibot";
import { phrase, refuse } from "../../model/phrase";
import type { Action, Plan, RuleContext } from "../../model/ruleset";
import { optionalFields, wholeNumber, type Shape } from "../../model/stored";
import { range, rowFor, sum } from "../../model/tables";
import type { LevelDiceOptions, PointOptions } from "./options";

/** Dice totals by caster level. */
const totals = v.record(v.pipe(v.string(), v.digits()), wholeNumber);

export const levelDiceFields = { rolls: v.optional(totals, () => ({})) };
export type LevelDiceState = Shape<typeof levelDiceFields>;

export const levelDiceChangeFields = optionalFields({
  /** Fills only the levels that have no roll, so that of two clients rolling at once the first counts. */
  rolled: totals,
  setRolls: totals,
});
export type LevelDiceChange = Shape<typeof levelDiceChangeFields>;

type DiceContext = RuleContext<LevelDiceOptions & PointOptions, LevelDiceState>;

export const changeLevelDice = <State extends LevelDiceState>(state: State, change: LevelDiceChange): State =>
  change.rolled || change.setRolls
    ? { ...state, rolls: { ...change.rolled, ...state.rolls, ...change.setRolls } }
    : state;

function diceAt({ levelDice }: LevelDiceOptions, level: number) {
  const [dice = 0, faces = 0, flat = 0] = rowFor(levelDice, level);
  return { dice: faces > 0 ? dice : 0, faces, flat };
}

/** What the levels so far add up to. A level not yet rolled counts at its least, which no roll can take away. */
export function levelPoints({ caster, options, state }: DiceContext): number {
  const pointsAt = (level: number) => {
    const { dice, faces, flat } = diceAt(options, level);
    if (dice === 0 || options.levelUp === "max") return flat + dice * faces;
    return flat + (options.levelUp === "average" ? Math.ceil((dice * (faces + 1)) / 2) : (state.rolls[level] ?? dice));
  };
  return sum(range(1, caster.level).map(pointsAt));
}

export function rollMissingLevels({ caster, options, state }: DiceContext): Plan<LevelDiceChange> | undefined {
  const replaced = options.maxTable.length > 0 || (options.maxFormula && !options.maxFormula.includes("@base"));
  if (options.levelUp !== "roll" || replaced) return undefined;
  const missing = range(1, caster.level).filter((level) => !(level in state.rolls) && diceAt(options, level).dice > 0);
  if (missing.length === 0) return undefined;
  return {
    async resolve(tray) {
      const rolled: Record<string, number> = {};
      for (const level of missing) {
        const { dice, faces } = diceAt(options, level);
        rolled[level] = (await tray.roll(`${dice}d${faces}`, phrase("roll.level", { level }))).total;
      }
      return { change: { rolled }, lines: [phrase("card.levelUp", { points: sum(Object.values(rolled)) })] };
    },
  };
}

/** For a character whose dice were rolled on paper. */
export const setRolls: Action<object, object, LevelDiceChange> = {
  gmOnly: true,
  plan: (_scene, { rolls }) =>
    v.is(totals, rolls) && Object.keys(rolls).length > 0
      ? { resolve: () => ({ change: { setRolls: rolls } }) }
      : refuse("badAmount"),
};
