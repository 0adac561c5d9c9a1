import { durationPhrase, HOUR } from "./casting-time";
import type { CommonOptions } from "./common-options";
import { MOST_HOURS } from "./limits";
import { phrase, refuse } from "./phrase";
import { fixedOutcome, type Action, type Outcome, type PlanOrRefusal, type RuleContext, type Ruleset } from "./ruleset";
import { isRunning, PACES, timerList, type Pace, type RestKind } from "./shared-state";

export interface Rest {
  kind: RestKind;
  /** The system's own duration, if it has one. */
  seconds?: number;
  /** The world clock covers the rest's hours, or is about to. */
  movesClock?: boolean;
}

const isDuration = (seconds: unknown): seconds is number =>
  typeof seconds === "number" && seconds >= 0 && seconds <= MOST_HOURS * HOUR;

/** The time that a rest takes. A duration that makes no sense, as a macro may give, becomes the usual one. */
export function restSpan({ kind, seconds, movesClock }: Rest, options: CommonOptions) {
  const isGiven = isDuration(seconds);
  return {
    seconds: isGiven ? seconds : (kind === "long" ? options.longRestHours : options.shortRestHours) * HOUR,
    activity: kind === "long" ? "sleeping" : "resting",
    clock: (movesClock && isGiven) || undefined,
  } as const;
}

/** Needs no dice, so that an adapter can add it to the write of the system's own rest. */
export function restOutcome(ruleset: Ruleset, ctx: RuleContext, rest: Rest): Outcome {
  const span = restSpan(rest, ctx.options);
  const { change, idle } = ruleset.rest?.(ctx, rest.kind, span.seconds) ?? {};
  return {
    change: { ...change, rest: rest.kind, pass: { ...span, idle } },
    lines: [phrase(`card.rest.${rest.kind}`, { time: durationPhrase(span.seconds, ctx.caster.round) })],
  };
}

export const hasRunningTimer = ({ body }: Pick<RuleContext, "body">): boolean =>
  timerList(body.timers).some(([, { left }]) => left > 0);

const badDuration = refuse("badDuration", { most: MOST_HOURS });

/** The round of the cast is no part of the wait, and a second attack in a round adds nothing. */
const attackDelays = ({ body }: RuleContext): boolean =>
  isRunning(body, "wait") && !body.timers.wait?.grace && !isRunning(body, "attack");

function withActivity(name: string | undefined, plan: (activity: Pace) => PlanOrRefusal): PlanOrRefusal {
  const activity = PACES.find((each) => each === name);
  return activity ? plan(activity) : refuse("noSuchChoice", { name: name ?? "" });
}

export const timeActions = {
  activity: { plan: (_ctx, { target }) => withActivity(target, (activity) => fixedOutcome({ activity })) },

  /** An unbroken stretch of `amount` seconds, which the world clock is about to cover. */
  pass: {
    gmOnly: true,
    plan: (_ctx, { target, amount: seconds = 0 }) =>
      withActivity(target, (activity) =>
        isDuration(seconds) && seconds > 0 ? fixedOutcome({ pass: { seconds, activity, clock: true } }) : badDuration,
      ),
  },

  /** Counts the timers down by a round, for tables that use neither the clock nor the tracker. */
  round: {
    buttons: (ctx) => (hasRunningTimer(ctx) && !ctx.body.fighting ? [{ label: phrase("action.round") }] : []),
    plan({ caster, body, gm }, { amount = caster.round }) {
      if (!gm && (body.fighting || amount !== caster.round)) return refuse("gmOnly");
      return isDuration(amount) && amount > 0 ? fixedOutcome({ tick: amount }) : badDuration;
    },
  },

  /** A round with an attack in it does not count towards the wait after a hurried spell. */
  attack: {
    buttons: (ctx) => (attackDelays(ctx) ? [{ label: phrase("action.attack") }] : []),
    plan(ctx) {
      const { round } = ctx.caster;
      if (!attackDelays(ctx)) return refuse("nothingToDo");
      return fixedOutcome({ delay: round, timers: { attack: { left: round } } });
    },
  },

  endTimer: {
    gmOnly: true,
    plan: ({ body }, { target = "" }) =>
      Object.hasOwn(body.timers, target) ? fixedOutcome({ timers: { [target]: { left: 0 } } }) : refuse("nothingToDo"),
  },

  revive: {
    gmOnly: true,
    buttons: ({ body }) => (body.dead ? [{ label: phrase("action.revive") }] : []),
    plan: ({ body }) => (body.dead ? fixedOutcome({ dead: false }) : refuse("nothingToDo")),
  },

  /** After a mistyped date, time would otherwise stand still until the clock caught up. */
  restartClock: { gmOnly: true, plan: () => fixedOutcome({ restart: true }) },
} satisfies Record<string, Action>;
