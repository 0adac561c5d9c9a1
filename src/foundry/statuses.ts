import { fatiguePhrase, penaltyPhrases } from "../core/model/fatigue";
import { FATIGUE, fatigueOf, isRunning } from "../core/model/shared-state";
import type { Statuses } from "../core/service/ports";
import type { SystemAdapter } from "../systems/adapter";
import { actorsInPlay, isConcealed } from "./actors";
import { addStatusEffect, effectData, iconData, isPublicMode } from "./compat";
import { storedFlag, update } from "./flags";
import { capitalised, escaped } from "./i18n";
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
  addStatusEffect({
    id: FATIGUE_STATUS,
    _id: EFFECT_IDS.fatigue,
    name: "UNSLOTTED.status.fatigue",
    img: fatigueIcon(2),
  });
}

/** Turns a GM's click on a status icon into an entry. Anyone else's is put right by the next `settle`. */
export async function onStatusToggled(actor: Actor, effect: ActiveEffect, added: boolean): Promise<unknown> {
  const { casters } = runtime;
  const snapshot = game.user.isGM ? casters.read(actor) : undefined;
  if (snapshot?.status !== "caster") return undefined;
  const { body } = snapshot.ctx;
  if (effect.id === EFFECT_IDS.fatigue && added !== fatigueOf(body) > 0) {
    return casters.act(actor, "setFatigue", { amount: added ? 1 : 0 });
  }
  const lifts = (condition: Condition) => !added && effect.statuses.has(statusOf(condition));
  if (lifts("dead") && body.dead) return casters.act(actor, "revive");
  return (
    lifts("unconscious") && isRunning(body, "unconscious") && casters.act(actor, "endTimer", { target: "unconscious" })
  );
}

export const isOurStatusWrite = (options: object): boolean => "unslottedStatus" in options;

type PenaltyChanges = SystemAdapter["penaltyChanges"];

const create = (actor: Actor, data: object, options?: object) =>
  actor.createEmbeddedDocuments("ActiveEffect", [data as ActiveEffect.CreateData], {
    keepId: true,
    ...OURS,
    ...options,
  });

const remove = (actor: Actor, effects: ActiveEffect[]) =>
  actor.deleteEmbeddedDocuments(
    "ActiveEffect",
    effects.flatMap(({ id }) => id ?? []),
    { ...(OURS as object) },
  );

function showFatigue(
  actor: Actor,
  { fatigue, penalty }: Statuses,
  penaltyChanges: PenaltyChanges,
): Promise<unknown> | undefined {
  const effect = actor.effects.get(EFFECT_IDS.fatigue);
  if (fatigue === 0) return effect && remove(actor, [effect]);
  const changes = penaltyChanges(actor, penalty);
  const mark = JSON.stringify([fatigue, changes.map(({ value }) => value)]);
  if (effect && markOf(effect) === mark) return undefined;
  // An icon that appears on a token would give away a cast that the GM made in private.
  const shown = actor.hasPlayerOwner || (isPublicMode() && !isConcealed(actor));
  const data = {
    ...effectData(changes),
    ...iconData(shown),
    name: capitalised({ code: "status.fatigued", values: { fatigue: fatiguePhrase(fatigue) } }),
    description: `<p>${penaltyPhrases(penalty).map(escaped).join(", ")}</p>`,
    img: fatigueIcon(fatigue),
    statuses: shown ? [FATIGUE_STATUS] : [],
    flags: { [MODULE]: { status: mark } },
  };
  const options = { ...OURS, animate: shown };
  return effect
    ? update(effect, data, options)
    : create(actor, { ...data, _id: EFFECT_IDS.fatigue, origin: actor.uuid }, options);
}

/** Uses the system's own status, so that its rules and its token controls apply. One that we did not add is left alone. */
async function showCondition(actor: Actor, condition: Condition, wanted: boolean): Promise<unknown> {
  const ours = actor.effects.filter((effect) => markOf(effect) === condition);
  if (!wanted) return ours.length > 0 && remove(actor, ours);
  const status = statusOf(condition);
  if (
    ours.length > 0 ||
    actor.statuses.has(status) ||
    !Object.values(CONFIG.statusEffects).some(({ id }) => id === status)
  )
    return false;
  const data = (await CONFIG.ActiveEffect.documentClass.fromStatusEffect(status)).toObject();
  const flags = { ...data.flags, [MODULE]: { status: condition } };
  return create(actor, { ...data, ...iconData(true), _id: data._id ?? EFFECT_IDS[condition], flags });
}

export async function showStatuses(actor: Actor, statuses: Statuses, penaltyChanges: PenaltyChanges): Promise<void> {
  try {
    await showFatigue(actor, statuses, penaltyChanges);
    await showCondition(actor, "unconscious", statuses.unconscious);
    await showCondition(actor, "dead", statuses.dead);
  } catch (error) {
    // The ledger has the truth, and the next change tries again. Often another client has just made the same write.
    console.warn(`${MODULE} | A status was not written`, error);
  }
}

/** For uninstalling. Ledgers stay, so statuses return if play goes on. Gives the number removed. */
export async function removeAllStatuses(): Promise<number> {
  let removed = 0;
  for (const actor of actorsInPlay()) {
    const ours = actor.effects.filter((effect) => markOf(effect) !== undefined);
    if (ours.length > 0) await remove(actor, ours);
    removed += ours.length;
  }
  return removed;
}
