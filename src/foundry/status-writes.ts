import type { Statuses } from "../core/service/ports";
import { fatiguePhrase, penaltyPhrases } from "../core/model/fatigue";
import { actorsInPlay, isConcealed } from "./actors";
import { update } from "./flags";
import { isPublicMode } from "./generation/chat-modes";
import { effectData, iconData } from "./generation/effect-data";
import { MODULE } from "./runtime";
import { EFFECT_IDS, FATIGUE_STATUS, fatigueIcon, markOf, OURS, statusOf, type Condition } from "./statuses";
import type { HostActs } from "../systems/adapter";
import { capitalised, escaped } from "./i18n";

type PenaltyChanges = HostActs["penaltyChanges"];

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
  if (ours.length > 0 || actor.statuses.has(status) || !CONFIG.statusEffects.some(({ id }) => id === status))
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
