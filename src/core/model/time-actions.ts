import { ACTIVITIES, isRunning, type Activity, type RestKind } from "./shared-state";
import { durationNote, HOUR } from "./casting-time";
import { note, refuse } from "./phrase";
import { settled, type Action, type Outcome, type Ruleset, type Scene, type Verdict } from "./ruleset";

export interface Rest {
  kind: RestKind;
  /** The host's own duration, if it has one. */
  seconds?: number;
  /** The rest itself is about to advance the world clock. */
  movesClock?: boolean;
}

/** Needs no dice, so that a host can add it to the write of the system's own rest. */
export function restOutcome(ruleset: Ruleset, scene: Scene, { kind, seconds, movesClock }: Rest): Outcome {
  const { shortRestHours, longRestHours } = scene.options;
  const { change, idle } = ruleset.rest?.(scene, kind) ?? {};
  const pass = {
    seconds: seconds ?? (kind === "long" ? longRestHours : shortRestHours) * HOUR,
    activity: kind === "long" ? "sleeping" : "resting",
    clock: movesClock ? true : undefined,
    idle,
  } as const;
  const time = durationNote(pass.seconds, scene.caster.round);
  return { change: { ...change, rest: kind, pass }, lines: [note(`card.rest.${kind}`, { time })] };
}

export const hasRunningTimer = ({ body }: Scene): boolean => Object.values(body.timers).some(({ left }) => left > 0);

function withActivity(name: string | undefined, plan: (activity: Activity) => Verdict): Verdict {
  const activity = ACTIVITIES.find((each) => each === name);
  return activity ? plan(activity) : refuse("noSuchChoice", { name: name ?? "" });
}

export const timeActions: Record<string, Action> = {
  activity: { plan: (_scene, { target }) => withActivity(target, (activity) => settled({ activity })) },

  /** An unbroken stretch of `amount` seconds, which the world clock is about to cover. */
  pass: {
    gmOnly: true,
    plan: (_scene, { target, amount: seconds = 0 }) =>
      withActivity(target, (activity) =>
        seconds > 0 ? settled({ pass: { seconds, activity, clock: true } }) : refuse("badAmount"),
      ),
  },

  /** Counts the timers down by a round, for tables that use neither the clock nor the tracker. */
  round: {
    offers: (scene) => (hasRunningTimer(scene) && !scene.body.fighting ? [{ label: note("action.round") }] : []),
    plan({ caster, body, gm }, { amount = caster.round }) {
      if (!gm && (body.fighting || amount !== caster.round)) return refuse("gmOnly");
      return amount > 0 ? settled({ tick: amount }) : refuse("badAmount");
    },
  },

  /** A round with an attack in it does not count towards the wait after a hurried spell. */
  attack: {
    offers: ({ body }) =>
      isRunning(body, "wait") && !isRunning(body, "attack") ? [{ label: note("action.attack") }] : [],
    plan({ body, caster }) {
      if (!isRunning(body, "wait") || isRunning(body, "attack")) return refuse("nothingToDo");
      return settled({ delay: caster.round, timers: { attack: { left: caster.round } } });
    },
  },

  endTimer: {
    gmOnly: true,
    plan: ({ body }, { target = "" }) =>
      Object.hasOwn(body.timers, target) ? settled({ timers: { [target]: { left: 0 } } }) : refuse("nothingToDo"),
  },

  revive: {
    gmOnly: true,
    offers: ({ body }) => (body.dead ? [{ label: note("action.revive") }] : []),
    plan: ({ body }) => (body.dead ? settled({ dead: false }) : refuse("nothingToDo")),
  },

  /** After a mistyped date, time would otherwise stand still until the clock caught up. */
  restartClock: { gmOnly: true, plan: () => settled({ restart: true }) },
};
