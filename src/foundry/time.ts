import type { Receipt } from "../play/card";
import { CALLED_OFF, type Declined } from "../play/desk";
import { activityOf, type Activity, type RestKind } from "../rules/body";
import { HOUR } from "../rules/casting-time";
import { hasRunningTimer } from "../rules/time-actions";
import { actorsInPlay, isKeeperOf } from "./actors";
import { announceChange } from "./changes";
import { runtime } from "./runtime";
import { hasOurStatus } from "./statuses";
import { report, reportError } from "./words";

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

/** Recovery is derived from the clock. Only a status can call for a write: a save falls due, or a caster wakes. */
const settleTheTired = () =>
  Promise.all(
    actorsInPlay()
      .filter((actor) => hasOurStatus(actor) && isKeeperOf(actor))
      .map((actor) => runtime.play.settle(actor)),
  );

/** Counts off what the clock does not: many systems do not move it in combat. */
function countRounds(actor: Actor, rounds: number, key: string): void {
  const { play, host } = runtime;
  const reading = play.read(actor);
  if (reading.status !== "caster" || !hasRunningTimer(reading.scene)) return;
  const clockIsBehind = (reading.state.time ?? 0) > reading.now;
  const amount = rounds * (host.round() - (clockIsBehind ? 0 : CONFIG.time.roundTime));
  if (amount > 0) void play.perform(actor, [{ action: "round", input: { amount }, automatic: true }], { key });
}

/** Combat is exertion, so its start and its end are put on record. */
function noteFighters(combatants: Iterable<Combatant>): void {
  for (const { actor } of combatants) {
    if (!actor) continue;
    announceChange(actor);
    if (isKeeperOf(actor)) runtime.play.settle(actor).catch(reportError);
  }
}

export function watchTime(): void {
  Hooks.on("updateWorldTime", () => {
    announceChange();
    settleTheTired().catch(reportError);
  });
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const [from, to] = [prior.round ?? 0, current.round ?? 0];
    if (from === 0 || to === 0) noteFighters(combat.combatants);
    if (from === 0 || to <= from) return;
    // The key makes a round count once, however many tabs see it and however often it is replayed.
    const key = `${combat.id?.slice(0, 6) ?? ""}r${to}`;
    for (const { actor } of combat.combatants) if (actor && isKeeperOf(actor)) countRounds(actor, to - from, key);
  });
  Hooks.on("deleteCombat", (combat) => noteFighters(combat.combatants));
  Hooks.on("createCombatant", (combatant) => noteFighters([combatant]));
  Hooks.on("deleteCombatant", (combatant) => noteFighters([combatant]));
}
