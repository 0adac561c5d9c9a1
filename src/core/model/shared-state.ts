import * as v from "valibot";
import { nonNegative, optionalFields, wholeNumber, type Shape } from "./stored";

/** The part of a caster's state that outlasts a change of ruleset: what they are doing, and how they are. */

export const PACES = ["exertion", "walking", "resting", "sleeping"] as const;
export type Pace = (typeof PACES)[number];
export type RestKind = "short" | "long";

export const FATIGUE = ["none", "light", "moderate", "heavy", "severe", "mortal"] as const;
export const SEVERE = 4;
export const MORTAL = 5;

const activity = v.picklist(PACES);
const category = v.pipe(wholeNumber, v.maxValue(SEVERE));

/** Counts down with the clock and with combat rounds. `left` is in seconds, and `label` is the name of its entry. */
const timers = v.record(
  v.string(),
  v.strictObject({ left: nonNegative, label: v.optional(v.string()), amount: v.optional(wholeNumber) }),
);

export const sharedFields = {
  activity: v.optional(activity, "walking"),
  fighting: v.optional(v.boolean(), false),
  /** Seconds spent in one activity without a break, and which. Time passed for the party need not be in `activity`. */
  stretch: v.optional(nonNegative, 0),
  stretchIn: v.optional(activity),
  fatigue: v.optional(category, 0),
  /** Categories of fatigue that only a long rest lifts. */
  burnout: v.optional(wholeNumber, 0),
  /** Seconds of rest not yet spent on recovery saves. */
  rested: v.optional(nonNegative, 0),
  dead: v.optional(v.boolean(), false),
  timers: v.optional(timers, () => ({})),
};
export type SharedState = Shape<typeof sharedFields>;

export const sharedChangeFields = optionalFields({
  /** The level of a spell that was cast. */
  cast: wholeNumber,
  rest: v.picklist(["short", "long"]),
  /**
   * Time that passes for this caster alone. With `clock`, the world clock is about to cover the same time.
   * With `idle`, it restores no points.
   */
  pass: v.strictObject({
    seconds: nonNegative,
    activity,
    clock: v.optional(v.boolean()),
    idle: v.optional(v.boolean()),
  }),
  /** Seconds taken off the timers and nothing else. */
  tick: nonNegative,
  /** Seconds added to the wait, if one is running. */
  delay: nonNegative,
  /** Counts time from this entry on, even if a later time is on record. */
  restart: v.literal(true),
  activity,
  fighting: v.boolean(),
  /** Fatigue becomes at least this. */
  tire: category,
  lift: wholeNumber,
  /** Fatigue becomes exactly this, burnout included. */
  fatigue: category,
  burnout: wholeNumber,
  rested: nonNegative,
  dead: v.boolean(),
  /** Replaces timers by name. One with nothing left ends. */
  timers,
});
export type SharedChange = Shape<typeof sharedChangeFields>;

/** Time in one activity. `before` is how long that activity had already lasted. */
export interface Span {
  seconds: number;
  activity: Pace;
  before: number;
  idle?: boolean;
}

export const paceOf = (body: SharedState): Pace => (body.fighting ? "exertion" : body.activity);
export const stretchOf = (body: SharedState, activity: Pace): number =>
  body.stretchIn === activity ? body.stretch : 0;
export const isRestful = (activity: Pace): boolean => activity === "resting" || activity === "sleeping";
export const fatigueOf = (body: SharedState): number => Math.min(SEVERE, body.fatigue + body.burnout);
export const isRunning = (body: SharedState, timer: string): boolean => (body.timers[timer]?.left ?? 0) > 0;
export const roundsLeft = (body: SharedState, timer: string, round: number): number =>
  Math.ceil((body.timers[timer]?.left ?? 0) / round);

function countDown(running: SharedState["timers"], seconds: number): SharedState["timers"] {
  const next: SharedState["timers"] = {};
  for (const [name, timer] of Object.entries(running)) {
    // A finished casting stays until the next cast or rest, so that the caster can be reminded of it.
    if (timer.left > seconds || name === "casting") next[name] = { ...timer, left: Math.max(0, timer.left - seconds) };
  }
  return next;
}

export const elapseShared = (body: SharedState, { seconds, activity, before }: Span): SharedState => ({
  ...body,
  stretch: before + seconds,
  stretchIn: activity,
  rested: isRestful(activity) && body.fatigue > 0 ? body.rested + seconds : 0,
  timers: countDown(body.timers, seconds),
});

function changeTimers(running: SharedState["timers"], change: SharedChange): SharedState["timers"] {
  const delayed = running.wait && change.delay ? { wait: { left: running.wait.left + change.delay } } : undefined;
  const next = Object.entries({ ...countDown(running, change.tick ?? 0), ...delayed, ...change.timers });
  const forgetsFinished = change.cast !== undefined || change.rest !== undefined;
  return Object.fromEntries(next.filter(([name, { left }]) => left > 0 || !(forgetsFinished || change.timers?.[name])));
}

export function changeShared(body: SharedState, change: SharedChange): SharedState {
  const casts = change.cast !== undefined;
  const interrupts = casts || [change.activity, change.fighting, change.rest].some((field) => field !== undefined);
  const fatigue = change.fatigue ?? Math.max(0, Math.max(body.fatigue, change.tire ?? 0) - (change.lift ?? 0));
  const burnoutEnds = change.rest === "long" || change.fatigue !== undefined;
  return {
    activity: change.activity ?? (casts && body.activity === "sleeping" ? "resting" : body.activity),
    fighting: change.fighting ?? body.fighting,
    stretch: interrupts ? 0 : body.stretch,
    stretchIn: body.stretchIn,
    fatigue,
    burnout: burnoutEnds ? 0 : body.burnout + (change.burnout ?? 0),
    rested: casts || fatigue === 0 ? 0 : (change.rested ?? body.rested),
    dead: change.dead ?? body.dead,
    timers: changeTimers(body.timers, change),
  };
}
