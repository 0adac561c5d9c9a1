import { sum } from "es-toolkit";
import * as v from "valibot";
import { HIGHEST_CASTER_LEVEL } from "../../model/limits";
import { phrase, refuse } from "../../model/phrase";
import {
  fixedOutcome,
  type Action,
  type Dice,
  type LevelDiceView,
  type Plan,
  type RuleContext,
} from "../../model/ruleset";
import { optionalFields, wholeNumber, type Shape } from "../../model/stored";
import { range, rowFor } from "../../model/tables";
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

function formulaAt(options: LevelDiceOptions, level: number): string {
  const { dice, faces } = diceAt(options, level);
  return `${dice}d${faces}`;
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

/** The levels whose dice count towards the maximum. */
function rolledLevels({ caster, options }: DiceContext): number[] {
  const replaced = options.maxTable.length > 0 || (options.maxFormula && !options.maxFormula.includes("@base"));
  if (options.levelUp !== "roll" || replaced) return [];
  return range(1, caster.level).filter((level) => diceAt(options, level).dice > 0);
}

async function rollLevels({ options }: DiceContext, levels: number[], dice: Dice): Promise<Record<string, number>> {
  const rolled: Record<string, number> = {};
  for (const level of levels) {
    rolled[level] = (await dice.roll(formulaAt(options, level), phrase("roll.level", { level }))).total;
  }
  return rolled;
}

export function rollMissingLevels(ctx: DiceContext): Plan<LevelDiceChange> | undefined {
  const missing = rolledLevels(ctx).filter((level) => !(level in ctx.state.rolls));
  if (missing.length === 0) return undefined;
  return {
    async resolve(dice) {
      const rolled = await rollLevels(ctx, missing, dice);
      return { change: { rolled }, lines: [phrase("card.levelUp", { points: sum(Object.values(rolled)) })] };
    },
  };
}

export const levelDiceViews = (ctx: DiceContext): LevelDiceView[] =>
  rolledLevels(ctx).map((level) => {
    const { dice, faces } = diceAt(ctx.options, level);
    const total = ctx.state.rolls[level] ?? dice;
    return { level, formula: formulaAt(ctx.options, level), min: dice, max: dice * faces, total };
  });

type DiceAction = Action<LevelDiceOptions & PointOptions, LevelDiceState, LevelDiceChange>;

/** What a level's row of the table can come to. */
const MOST_TOTAL = 10_000;

/** For a character whose dice were rolled on paper. */
const setRolls: DiceAction = {
  gmOnly: true,
  plan(_ctx, { rolls }) {
    const given = v.is(totals, rolls) ? Object.entries(rolls) : [];
    const fits = given.every(([level, total]) => Number(level) <= HIGHEST_CASTER_LEVEL && total <= MOST_TOTAL);
    return given.length > 0 && fits ? fixedOutcome({ setRolls: rolls }) : refuse("badAmount");
  },
};

const rerollLevels: DiceAction = {
  gmOnly: true,
  plan(ctx, { levels }) {
    const chosen = rolledLevels(ctx).filter((level) => levels?.includes(level) ?? true);
    if (chosen.length === 0) return refuse("nothingToDo");
    return {
      async resolve(dice) {
        const setRolls = await rollLevels(ctx, chosen, dice);
        const before = sum(chosen.map((level) => ctx.state.rolls[level] ?? 0));
        const lines = [phrase("card.levelsRerolled", { before, points: sum(Object.values(setRolls)) })];
        return { change: { setRolls }, lines };
      },
    };
  },
};

export const levelDiceActions = { setRolls, rerollLevels };
