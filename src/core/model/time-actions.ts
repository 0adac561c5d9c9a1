import { durationPhrase, HOUR } from "./casting-time";
import { phrase, refuse } from "./phrase";
import { fixedOutcome, type Action, type Outcome, type PlanOrRefusal, type RuleContext, type Ruleset } from "./ruleset";
import { isRunning, PACES, type Pace, type RestKind } from "./shared-state";

export interface Rest {
  kind: RestKind;
  /** The host's own duration, if it has one. */
  seconds?: number;
  /** The rest itself is about to advance the world clock. */
  movesClock?: boolean;
}

/** Needs no dice, so that a host can add it to the write of the system's own rest. */
export function restOutcome(ruleset: Ruleset, ctx: RuleContext, { kind, seconds, movesClock }: Rest): Outcome {
  const { shortRestHours, longRestHours } = ctx.options;
  const { change, idle } = ruleset.rest?.(ctx, kind) ?? {};
  const pass = {
    seconds: seconds ?? (kind === "long" ? longRestHours : shortRestHours) * HOUR,
    activity: kind === "long" ? "sleeping" : "resting",
    clock: movesClock ? true : undefined,
    idle,
  } as const;
  const time = durationPhrase(pass.seconds, ctx.caster.round);
  return { change: { ...change, rest: kind, pass }, lines: [phrase(`card.rest.${kind}`, { time })] };
}

export const hasRunningTimer = ({ body }: RuleContext): boolean =>
  Object.values(body.timers).some(({ left }) => left > 0);

function withActivity(name: string | undefined, plan: (activity: Pace) => PlanOrRefusal): PlanOrRefusal {
  const activity = PACES.find((each) => each === name);
  return activity ? plan(activity) : refuse("noSuchChoice", { name: name ?? "" });
}

export const timeActions: Record<string, Action> = {
  activity: { plan: (_scene, { target }) => withActivity(target, (activity) => fixedOutcome({ activity })) },

  /** An unbroken stretch of `amount` seconds, which the world clock is about to cover. */
  pass: {
    gmOnly: true,
    plan: (_scene, { target, amount: seconds = 0 }) =>
      withActivity(target, (activity) =>
        seconds > 0 ? fixedOutcome({ pass: { seconds, activity, clock: true } }) : refuse("badAmount"),
      ),
  },

  /** Counts the timers down by a round, for tables that use neither the clock nor the tracker. */
  round: {
    buttons: (ctx) => (hasRunningTimer(ctx) && !ctx.body.fighting ? [{ label: phrase("action.round") }] : []),
    plan({ caster, body, gm }, { amount = caster.round }) {
      if (!gm && (body.fighting || amount !== caster.round)) return refuse("gmOnly");
      return amount > 0 ? fixedOutcome({ tick: amount }) : refuse("badAmount");
    },
  },

  /** A round with an attack in it does not count towards the wait after a hurried spell. */
  attack: {
    buttons: ({ body }) =>
      isRunning(body, "wait") && !isRunning(body, "attack") ? [{ label: phrase("action.attack") }] : [],
    plan({ body, caster }) {
      if (!isRunning(body, "wait") || isRunning(body, "attack")) return refuse("nothingToDo");
      return fixedOutcome({ delay: caster.round, timers: { attack: { left: caster.round } } });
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
};
