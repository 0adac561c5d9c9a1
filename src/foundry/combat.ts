import type { Ledger } from "../core/ledger/ledger";
import { CLOCK_SLACK } from "../core/model/limits";
import { isInCombat } from "../core/model/shared-state";
import { hasRunningTimer } from "../core/model/time-actions";
import { isResponsibleUser } from "./actors";
import { reportError } from "./notify";
import { runtime } from "./runtime";

/** Follows the combat tracker: who is fighting, the rounds that count timers down, and whose turn it is. */

/** The `seq` of the latest cast. Each cast starts a new count, in which a round played before it counts again. */
const lastCastIn = ({ entries, checkpoint }: Ledger): number =>
  entries.findLast(({ kind }) => kind === "cast")?.seq ?? checkpoint.upTo;

/** Counts off what the clock does not: many systems do not move it in combat. */
async function countRounds(actor: Actor, combat: Combat, round: number, rounds: number): Promise<unknown> {
  const { casters, system } = runtime;
  const snapshot = casters.casterOf(actor);
  if (!snapshot || !hasRunningTimer(snapshot.ctx)) return undefined;
  const { time = 0, timersFrom = time } = snapshot.state;
  const clockIsBehind = timersFrom - snapshot.now >= CLOCK_SLACK;
  const amount = rounds * (system.round() - (clockIsBehind ? 0 : CONFIG.time.roundTime));
  // The key makes a round count once, however many tabs see it and however often it is replayed.
  const key = `${combat.id?.slice(0, 6) ?? ""}r${round}c${lastCastIn(snapshot.ledger)}`;
  return amount > 0 && casters.perform(actor, [{ action: "round", input: { amount }, automatic: true }], { key });
}

const actorsOf = (combatants: Iterable<Combatant>): Actor[] => [
  ...new Set([...combatants].flatMap(({ actor }) => actor ?? [])),
];

function runUpkeep(actor: Actor, trackerMoved: boolean): void {
  if (isResponsibleUser(actor)) runtime.casters.runUpkeep(actor, { trackerMoved }).catch(reportError);
}

/** Combat is exertion, so its start and its end are put on record. */
function onCombatantsChanged(combatants: Iterable<Combatant>, joins: boolean): void {
  for (const actor of actorsOf(combatants)) {
    Hooks.callAll("unslotted.change", actor);
    runUpkeep(actor, joins);
  }
}

const bodyOf = (actor: Actor) => runtime.casters.ledgerOf(actor)?.state.body;

function onTurnChange(combat: Combat, from: number, to: number): void {
  for (const actor of to > from ? actorsOf(combat.combatants).filter(isResponsibleUser) : []) {
    const body = bodyOf(actor);
    if (body && hasRunningTimer({ body })) countRounds(actor, combat, to, to - from).catch(reportError);
    if (body && isInCombat(body)) runUpkeep(actor, true);
  }
  const actor = combat.combatant?.actor;
  if (actor && bodyOf(actor)?.heldSpell) runUpkeep(actor, true);
}

export function watchCombat(): void {
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const [from, to] = [prior.round ?? 0, current.round ?? 0];
    if (from === 0 || to === 0) onCombatantsChanged(combat.combatants, to > 0);
    else onTurnChange(combat, from, to);
  });
  Hooks.on("deleteCombat", (combat) => onCombatantsChanged(combat.combatants, false));
  Hooks.on("createCombatant", (combatant) => onCombatantsChanged([combatant], combatant.parent.started));
  Hooks.on("deleteCombatant", (combatant) => onCombatantsChanged([combatant], false));
}
