import type { Receipt } from "../core/service/chat-card";
import { CANCELLED, type Declined } from "../core/service/desk";
import { paceOf, type Pace, type RestKind } from "../core/model/shared-state";
import { HOUR } from "../core/model/casting-time";
import { runtime } from "./runtime";
import { runUpkeepForFatigued } from "./time";
import { warnIfRefused } from "./i18n";

/** The system's own rest where it has one, and ours otherwise. */
export async function rest(actor: Actor, kind: RestKind): Promise<Receipt | Declined | undefined> {
  const { system: host, casters: play } = runtime;
  if (!host.rest) return warnIfRefused(await play.rest(actor, { kind }));
  if (!(await host.rest(actor, kind))) return CANCELLED;
  await play.runUpkeep(actor);
  return undefined;
}

/** Advances the world clock, with these casters spending the time in one unbroken activity. GM only. */
export async function passTime({ actors, hours, activity }: { actors: Actor[]; hours: number; activity?: Pace }) {
  const { casters: play } = runtime;
  const seconds = Math.round(hours * HOUR);
  const changesActivity = (actor: Actor) => {
    const snapshot = play.read(actor);
    return activity && snapshot.status === "caster" && paceOf(snapshot.ctx.body) !== activity;
  };
  const steps = [
    { action: "pass", input: { amount: seconds, target: activity } },
    { action: "saves", optional: true },
  ];
  if (seconds <= 0) return;
  await Promise.all(
    actors.filter(changesActivity).map(async (actor) => warnIfRefused(await play.perform(actor, steps))),
  );
  await game.time.advance(seconds);
  await runUpkeepForFatigued();
}
