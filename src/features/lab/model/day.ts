import { range } from "es-toolkit";
import { HOUR } from "../../../core/model/casting-time";
import { number, type OptionSet } from "../../../core/model/option";

/** An adventuring day as a GM describes it, from one long rest to the next. */
export interface Day {
  fights: number;
  /** In each fight. The caster casts at most one spell a round. */
  rounds: number;
  shortRests: number;
  travelHours: number;
}

export const USUAL_DAY: Day = { fights: 4, rounds: 4, shortRests: 2, travelHours: 4 };

export const DAY_OPTIONS: OptionSet<Day> = {
  fights: number(USUAL_DAY.fights, 1, 12),
  rounds: number(USUAL_DAY.rounds, 1, 20),
  shortRests: number(USUAL_DAY.shortRests, 0, 6),
  travelHours: number(USUAL_DAY.travelHours, 0, 16),
};

export type DayStep =
  { kind: "fightStarts" | "round" | "fightEnds" | "shortRest" } | { kind: "travel"; seconds: number };

/** Spreads the rests and the travel evenly between the fights, where they can do some good. */
export function stepsOf({ fights, rounds, shortRests, travelHours }: Day): DayStep[] {
  const times = (count: number, step: DayStep) => range(count).map(() => step);
  const gaps = fights - 1;
  const restsBy = (gap: number) => Math.round((gap * shortRests) / gaps);
  return range(fights).flatMap((fight): DayStep[] => [
    ...(fight > 0 ? times(restsBy(fight) - restsBy(fight - 1), { kind: "shortRest" }) : []),
    ...(fight > 0 ? [{ kind: "travel", seconds: (travelHours * HOUR) / gaps } as const] : []),
    { kind: "fightStarts" },
    ...times(rounds, { kind: "round" }),
    { kind: "fightEnds" },
  ]);
}
