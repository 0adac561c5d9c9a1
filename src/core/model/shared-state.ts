import { omit } from "es-toolkit";
import * as v from "valibot";
import { changeCustom, customChangeFields, customFields } from "../custom-rules/state";
import { HOUR } from "./casting-time";
import { finite, nonNegative, optionalFields, wholeNumber, type Shape } from "./stored";

/** The part of a caster's state that outlasts a change of ruleset: what they are doing, and how they are. */

export const PACES = ["exertion", "walking", "resting", "sleeping"] as const;
export type Pace = (typeof PACES)[number];
export type RestKind = "short" | "long";

export const FATIGUE = ["none", "light", "moderate", "heavy", "severe", "mortal"] as const;
export const SEVERE = 4;
export const MORTAL = 5;

/** How long combat stays exertion after the caster's last entry in it, so that a forgotten combat stops nothing. */
export const COMBAT_LASTS = HOUR;

/** Who sees a card that is not public: the actor's owners, its author and the GMs, the GMs alone, or its author alone. */
export const visibilitySchema = v.picklist(["owners", "gm", "blind", "self"]);
export type Visibility = v.InferOutput<typeof visibilitySchema>;

/** A custom rule that closes something for some rounds adds a timer of its own. */
export type TimerName =
  "unconscious" | "wait" | "casting" | "building" | "defence" | "attack" | "breath" | "sorcery" | `closed:${string}`;

const timer = v.strictObject({
  /** Seconds. They run down with the clock and with combat rounds. */
  left: nonNegative,
  /** Seconds before `left` starts to run: the rest of the round in which the timer was started. */
  grace: v.optional(nonNegative),
  amount: v.optional(wholeNumber),
  // The fold fills in the rest from the entry that started the timer.
  label: v.optional(v.string()),
  key: v.optional(v.string()),
  by: v.optional(v.string()),
  visibility: v.optional(visibilitySchema),
});
export type Timer = v.InferOutput<typeof timer>;
export type Timers = Partial<Record<TimerName, Timer>>;

const timers = v.record(v.string(), timer) as v.GenericSchema<Timers>;

/** What later rolls need to know of a cast. */
export const boostsSchema = v.object({
  level: finite,
  casterLevel: finite,
  extraScaling: finite,
  savePenalty: finite,
  perDie: finite,
});

/** A long casting in combat: paid for, with its effect still to come. It lasts as long as the timer "casting". */
const heldSpell = v.strictObject({
  spellId: v.string(),
  boosts: boostsSchema,
  /** The caster's hit points when last seen, to notice damage. */
  hp: v.optional(finite),
  damaged: v.optional(v.boolean()),
  ready: v.optional(v.boolean()),
});
type HeldSpell = v.InferOutput<typeof heldSpell>;

const activity = v.picklist(PACES);
const category = v.pipe(wholeNumber, v.maxValue(SEVERE));

export const sharedFields = {
  activity: v.optional(activity, "walking"),
  fighting: v.optional(v.boolean(), false),
  /** While the caster is on record as in a combat: the seconds for which that still counts as `fighting`. */
  combatLeft: v.optional(nonNegative),
  /** Seconds spent in one activity without a break, and which. Time passed for the party need not be in `activity`. */
  stretch: v.optional(nonNegative, 0),
  stretchIn: v.optional(activity),
  fatigue: v.optional(category, 0),
  /** Categories of fatigue that only a long rest lifts. */
  burnout: v.optional(wholeNumber, 0),
  /** Seconds of rest not yet spent on recovery saves. */
  rested: v.optional(nonNegative, 0),
  /** Killed by a cast. */
  dead: v.optional(v.boolean(), false),
  /** Has the system's Dead status, from any other cause. */
  markedDead: v.optional(v.boolean()),
  /** Dropped to 0 hit points by a cast, and not yet seen above 0. */
  collapsed: v.optional(v.boolean()),
  /** The GM has removed our statuses. They stay off until the next cast. */
  statusesOff: v.optional(v.boolean()),
  timers: v.optional(timers, () => ({})),
  heldSpell: v.optional(heldSpell),
  ...customFields,
};
export type SharedState = Shape<typeof sharedFields>;

export const sharedChangeFields = {
  ...optionalFields({
    /** The level of a spell that was cast. */
    cast: wholeNumber,
    rest: v.picklist(["short", "long"]),
    /**
     * Time that passes for this caster alone. With `clock`, the world clock covers the same time.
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
    /** Counts time from this entry on, whatever time is on record. */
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
    markedDead: v.boolean(),
    collapsed: v.boolean(),
    statusesOff: v.boolean(),
    /** Replaces timers by name. One with nothing left ends. */
    timers,
    heldSpell,
    /** Changes the held spell, if there still is one. */
    whileHeld: v.partial(v.pick(heldSpell, ["hp", "damaged", "ready"])),
  }),
  ...customChangeFields,
};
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
export const isDead = (body: SharedState): boolean => body.dead || !!body.markedDead;
export const isInCombat = (body: SharedState): boolean => body.fighting || body.combatLeft !== undefined;
export const fatigueOf = (body: SharedState): number => Math.min(SEVERE, body.fatigue + body.burnout);
export const isRunning = (body: SharedState, timer: TimerName): boolean => (body.timers[timer]?.left ?? 0) > 0;
export const roundsLeft = (body: SharedState, timer: TimerName, round: number): number =>
  Math.ceil((body.timers[timer]?.left ?? 0) / round);

export const timerList = (all: Timers = {}) => Object.entries(all) as [TimerName, Timer][];

/** Maps each timer, and drops those for which `map` gives nothing. */
export const mapTimers = (all: Timers, map: (timer: Timer, name: TimerName) => Timer | undefined): Timers =>
  Object.fromEntries(
    timerList(all)
      .map(([name, each]) => [name, map(each, name)] as const)
      .filter(([, each]) => each),
  );

export const countDown = (running: Timers, seconds: number): Timers =>
  mapTimers(running, ({ grace = 0, ...each }, name) => {
    if (grace > seconds) return { ...each, grace: grace - seconds };
    const left = Math.max(0, each.left - (seconds - grace));
    // A finished casting stays until it is released, or until the next cast or rest.
    return left > 0 || name === "casting" ? { ...each, left } : undefined;
  });

export function elapseShared(body: SharedState, { seconds, activity, before }: Span): SharedState {
  const combatLeft = body.fighting ? Math.max(0, (body.combatLeft ?? COMBAT_LASTS) - seconds) : body.combatLeft;
  return {
    ...body,
    fighting: !!combatLeft,
    combatLeft,
    stretch: before + seconds,
    stretchIn: activity,
    rested: isRestful(activity) && body.fatigue > 0 ? body.rested + seconds : 0,
    timers: countDown(body.timers, seconds),
  };
}

function changeTimers(running: Timers, change: SharedChange): Timers {
  const { wait } = running;
  const delayed = wait && change.delay ? { wait: { ...wait, left: wait.left + change.delay } } : undefined;
  const forgetsFinished = change.cast !== undefined || change.rest !== undefined;
  return mapTimers({ ...countDown(running, change.tick ?? 0), ...delayed, ...change.timers }, (each, name) => {
    if (each.left === 0 && (forgetsFinished || change.timers?.[name])) return undefined;
    return change.fighting === false ? omit(each, ["grace"]) : each;
  });
}

function changeHeldSpell({ heldSpell: held }: SharedState, change: SharedChange): HeldSpell | undefined {
  if (change.cast !== undefined) return change.heldSpell;
  return held && { ...held, ...change.whileHeld };
}

/** `spend` and `spendSchool` are a pool's. They are read here because spending breaks sleep. */
export function changeShared(
  body: SharedState,
  change: SharedChange & { spend?: number; spendSchool?: number },
): SharedState {
  const casts = change.cast !== undefined;
  const spends = !!change.spend || !!change.spendSchool;
  const interrupts = [change.activity, change.fighting, change.rest].some((field) => field !== undefined);
  const fatigue = change.fatigue ?? Math.max(0, Math.max(body.fatigue, change.tire ?? 0) - (change.lift ?? 0));
  const burnoutEnds = change.rest === "long" || change.fatigue !== undefined;
  const fighting = change.fighting ?? body.fighting;
  const running = changeTimers(body.timers, change);
  return {
    activity: change.activity ?? (casts && body.activity === "sleeping" ? "resting" : body.activity),
    fighting,
    combatLeft: fighting ? COMBAT_LASTS : change.fighting === false ? undefined : body.combatLeft,
    stretch: casts || spends || interrupts ? 0 : body.stretch,
    stretchIn: body.stretchIn,
    fatigue,
    burnout: burnoutEnds ? 0 : body.burnout + (change.burnout ?? 0),
    rested: casts || fatigue === 0 ? 0 : (change.rested ?? body.rested),
    dead: change.dead ?? body.dead,
    markedDead: change.markedDead ?? body.markedDead,
    collapsed: change.collapsed ?? body.collapsed,
    statusesOff: casts || change.fatigue !== undefined ? undefined : (change.statusesOff ?? body.statusesOff),
    timers: running,
    heldSpell: running.casting && changeHeldSpell(body, change),
    ...changeCustom(body, change),
  };
}
