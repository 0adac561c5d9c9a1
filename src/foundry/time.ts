import { hasRunningTimer } from "../core/model/time-actions";
import { actorsInPlay, isResponsibleUser } from "./actors";
import { announceChange } from "./changes";
import { runtime } from "./runtime";
import { hasOurStatus } from "./statuses";
import { reportError } from "./i18n";

/** Recovery is derived from the clock. Only a status can call for a write: a save falls due, or a caster wakes. */
export const runUpkeepForFatigued = () =>
  Promise.all(
    actorsInPlay()
      .filter((actor) => hasOurStatus(actor) && isResponsibleUser(actor))
      .map((actor) => runtime.casters.runUpkeep(actor)),
  );

/** Counts off what the clock does not: many systems do not move it in combat. */
function countRounds(actor: Actor, rounds: number, key: string): void {
  const { casters: play, system: host } = runtime;
  const snapshot = play.read(actor);
  if (snapshot.status !== "caster" || !hasRunningTimer(snapshot.ctx)) return;
  const clockIsBehind = (snapshot.state.time ?? 0) > snapshot.now;
  const amount = rounds * (host.round() - (clockIsBehind ? 0 : CONFIG.time.roundTime));
  if (amount > 0) void play.perform(actor, [{ action: "round", input: { amount }, automatic: true }], { key });
}

/** Combat is exertion, so its start and its end are put on record. */
function onCombatantsChanged(combatants: Iterable<Combatant>): void {
  for (const { actor } of combatants) {
    if (!actor) continue;
    announceChange(actor);
    if (isResponsibleUser(actor)) runtime.casters.runUpkeep(actor).catch(reportError);
  }
}

export function watchTime(): void {
  Hooks.on("updateWorldTime", () => {
    announceChange();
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
