import { FATIGUE, fatigueOf, isRunning } from "../core/model/shared-state";
import { storedFlag } from "./flags";
import { MODULE, runtime } from "./runtime";

/** Fixed ids, so that two clients cannot create two. */
export const EFFECT_IDS = { fatigue: "unslottedFatigue", unconscious: "unslottedKnocked", dead: "unslottedIsDead0" };
export const FATIGUE_STATUS = "unslotted-fatigue";

/** The option on our own writes to statuses, which must not be taken for a GM's. */
export const OURS = { unslottedStatus: true };

export type Condition = "unconscious" | "dead";

export const statusOf = (condition: Condition): string =>
  condition === "dead" ? CONFIG.specialStatusEffects.DEFEATED : condition;
export const fatigueIcon = (category: number): string =>
  `modules/${MODULE}/icons/fatigue-${FATIGUE[category] ?? "severe"}.svg`;
export const markOf = (effect: ActiveEffect): unknown => storedFlag(effect, "status");

/** Fatigue that someone has put on from the token's controls has our id, but no mark. */
export const hasOurStatus = (actor: Actor): boolean =>
  actor.effects.some((effect) => effect.id === EFFECT_IDS.fatigue || markOf(effect) !== undefined);

/** Systems replace the list at `i18nInit`, so this runs after that. */
export function registerStatus(): void {
  CONFIG.statusEffects.push({
    id: FATIGUE_STATUS,
    _id: EFFECT_IDS.fatigue,
    name: "UNSLOTTED.status.fatigue",
    img: fatigueIcon(2),
  });
}

/** Turns a GM's click on a status icon into an entry. Anyone else's is put right by the next `settle`. */
export async function onStatusToggled(actor: Actor, effect: ActiveEffect, added: boolean): Promise<unknown> {
  const { casters: play } = runtime;
  const snapshot = game.user.isGM ? play.read(actor) : undefined;
  if (snapshot?.status !== "caster") return undefined;
  const { body } = snapshot.ctx;
  if (effect.id === EFFECT_IDS.fatigue && added !== fatigueOf(body) > 0) {
    return play.act(actor, "setFatigue", { amount: added ? 1 : 0 });
  }
  const lifts = (condition: Condition) => !added && effect.statuses.has(statusOf(condition));
  if (lifts("dead") && body.dead) return play.act(actor, "revive");
  return (
    lifts("unconscious") && isRunning(body, "unconscious") && play.act(actor, "endTimer", { target: "unconscious" })
  );
}

export const isOurStatusWrite = (options: object): boolean => "unslottedStatus" in options;
