import { HOUR } from "../core/model/casting-time";
import { CANCELLED, type Refused } from "../core/model/phrase";
import { paceOf, type Pace, type RestKind } from "../core/model/shared-state";
import { hasRunningTimer } from "../core/model/time-actions";
import type { Receipt } from "../core/service/chat-card";
import { actorsInPlay, isResponsibleUser } from "./actors";
import { reportError, warnIfRefused } from "./notify";
import { runtime } from "./runtime";
import { hasOurStatus } from "./statuses";

/** Recovery is derived from the clock. Only a status can call for a write: a save falls due, or a caster wakes. */
export const runUpkeepForFatigued = () =>
  Promise.all(
    actorsInPlay()
      .filter((actor) => hasOurStatus(actor) && isResponsibleUser(actor))
      .map((actor) => runtime.casters.runUpkeep(actor)),
  );

/** Counts off what the clock does not: many systems do not move it in combat. */
function countRounds(actor: Actor, rounds: number, key: string): void {
  const { casters, system } = runtime;
  const snapshot = casters.read(actor);
  if (snapshot.status !== "caster" || !hasRunningTimer(snapshot.ctx)) return;
  const clockIsBehind = (snapshot.state.time ?? 0) > snapshot.now;
  const amount = rounds * (system.round() - (clockIsBehind ? 0 : CONFIG.time.roundTime));
  if (amount > 0) void casters.perform(actor, [{ action: "round", input: { amount }, automatic: true }], { key });
}

/** Combat is exertion, so its start and its end are put on record. */
function onCombatantsChanged(combatants: Iterable<Combatant>): void {
  for (const { actor } of combatants) {
    if (!actor) continue;
    Hooks.callAll("unslotted.change", actor);
    if (isResponsibleUser(actor)) runtime.casters.runUpkeep(actor).catch(reportError);
  }
}

export function watchTime(): void {
  Hooks.on("updateWorldTime", () => {
    Hooks.callAll("unslotted.change");
    runUpkeepForFatigued().catch(reportError);
  });
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const [from, to] = [prior.round ?? 0, current.round ?? 0];
    if (from === 0 || to === 0) onCombatantsChanged(combat.combatants);
    if (from === 0 || to <= from) return;
    // The key makes a round count once, however many tabs see it and however often it is replayed.
    const key = `${combat.id?.slice(0, 6) ?? ""}r${to}`;
    for (const { actor } of combat.combatants)
      if (actor && isResponsibleUser(actor)) countRounds(actor, to - from, key);
  });
  Hooks.on("deleteCombat", (combat) => onCombatantsChanged(combat.combatants));
  Hooks.on("createCombatant", (combatant) => onCombatantsChanged([combatant]));
  Hooks.on("deleteCombatant", (combatant) => onCombatantsChanged([combatant]));
}

/** The system's own rest where it has one, and ours otherwise. */
export async function rest(actor: Actor, kind: RestKind): Promise<Receipt | Refused | undefined> {
  const { system, casters } = runtime;
  if (!system.rest) return warnIfRefused(await casters.rest(actor, { kind }));
  if (!(await system.rest(actor, kind))) return CANCELLED;
  await casters.runUpkeep(actor);
  return undefined;
}

/** Advances the world clock, with these casters spending the time in one unbroken activity. GM only. */
export async function passTime({ actors, hours, activity }: { actors: Actor[]; hours: number; activity?: Pace }) {
  const { casters } = runtime;
  const seconds = Math.round(hours * HOUR);
  const changesActivity = (actor: Actor) => {
    const snapshot = casters.read(actor);
    return activity && snapshot.status === "caster" && paceOf(snapshot.ctx.body) !== activity;
  };
  const steps = [
    { action: "pass", input: { amount: seconds, target: activity } },
    { action: "saves", optional: true },
  ];
  if (seconds <= 0) return;
  await Promise.all(
    actors.filter(changesActivity).map(async (actor) => warnIfRefused(await casters.perform(actor, steps))),
  );
  await game.time.advance(seconds);
  await runUpkeepForFatigued();
}
