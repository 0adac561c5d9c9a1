import type { Receipt } from "../core/service/chat-card";
import { CALLED_OFF, type Declined } from "../core/service/desk";
import { activityOf, type Activity, type RestKind } from "../core/model/shared-state";
import { HOUR } from "../core/model/casting-time";
import { runtime } from "./runtime";
import { settleTheTired } from "./time";
import { report } from "./i18n";

/** The system's own rest where it has one, and ours otherwise. */
export async function rest(actor: Actor, kind: RestKind): Promise<Receipt | Declined | undefined> {
  const { host, play } = runtime;
  if (!host.rest) return report(await play.rest(actor, { kind }));
  if (!(await host.rest(actor, kind))) return CALLED_OFF;
  await play.settle(actor);
  return undefined;
}

/** Advances the world clock, with these casters spending the time in one unbroken activity. GM only. */
export async function passTime({ actors, hours, activity }: { actors: Actor[]; hours: number; activity?: Activity }) {
  const { play } = runtime;
  const seconds = Math.round(hours * HOUR);
  const changesActivity = (actor: Actor) => {
    const reading = play.read(actor);
    return activity && reading.status === "caster" && activityOf(reading.scene.body) !== activity;
  };
  const steps = [
    { action: "pass", input: { amount: seconds, target: activity } },
    { action: "saves", optional: true },
  ];
  if (seconds <= 0) return;
  await Promise.all(actors.filter(changesActivity).map(async (actor) => report(await play.perform(actor, steps))));
  await game.time.advance(seconds);
  await settleTheTired();
}
