import { fatiguePhrase, penaltyPhrases } from "../core/model/fatigue";
import { phrase } from "../core/model/phrase";
import { FATIGUE, fatigueOf, isRunning } from "../core/model/shared-state";
import type { Statuses } from "../core/service/statuses";
import { actorsInPlay, isConcealed } from "./actors";
import { addStatusEffect, effectData, iconData, statusEffects } from "./compat";
import { storedFlag, update } from "./flags";
import { capitalised, escaped, list } from "./i18n";
import { reportError, warnIfRefused } from "./notify";
import { MODULE, runtime } from "./runtime";
import { wrapMethod } from "./wrap";

/** The Active Effects that show a caster's state on the token. The ledger is the truth, and these follow it. */

/** Fixed ids, so that two clients cannot create two. */
const EFFECT_IDS = {
  fatigue: "unslottedFatigue",
  casting: "unslottedCasting",
  wait: "unslottedWaiting",
  unconscious: "unslottedKnocked",
  dead: "unslottedIsDead0",
};
export const FATIGUE_STATUS = "unslotted-fatigue";

/** Not the id of our effect: dnd5e 6 turns any effect with the id of a listed status into a condition. */
const HUD_ENTRY_ID = "unslottedTiredUI";

/** The option on our own writes to statuses, which must not be taken for a GM's. */
const OURS = { unslottedStatus: true };

type Condition = "unconscious" | "dead";
type OwnEffect = Exclude<keyof typeof EFFECT_IDS, Condition>;

export const statusOf = (condition: Condition): string =>
  condition === "dead" ? CONFIG.specialStatusEffects.DEFEATED : condition;

const icon = (name: string): string => `modules/${MODULE}/icons/${name}.svg`;
const fatigueIcon = (category: number): string => icon(`fatigue-${FATIGUE[category] ?? "severe"}`);

/** What an effect of ours was made from, to tell whether it is still right. */
const markOf = (effect: ActiveEffect): unknown => storedFlag(effect, "status");

export const isOurStatusWrite = (options: object): boolean => "unslottedStatus" in options;

export const hasOurStatus = (actor: Actor): boolean => actor.effects.some((effect) => markOf(effect) !== undefined);

export const isMarkedDead = (actor: Actor): boolean =>
  actor.statuses.has(statusOf("dead")) && !actor.effects.some((effect) => markOf(effect) === "dead");

/**
 * Our own effects are stored disabled, and switched on here as they are prepared. With the module off, nothing would
 * ever lift their penalties, so they then have none.
 */
export function enableOwnEffects(): void {
  const ids: unknown[] = [EFFECT_IDS.fatigue, EFFECT_IDS.casting, EFFECT_IDS.wait];
  wrapMethod("CONFIG.ActiveEffect.documentClass.prototype.prepareBaseData", function (this: ActiveEffect, wrapped) {
    if (ids.includes(this.id)) this.disabled = false;
    return wrapped();
  });
}

/** Puts fatigue in the token HUD. Systems replace that list at `i18nInit`, so this runs afterwards. */
export function registerStatus(): void {
  addStatusEffect({ id: FATIGUE_STATUS, _id: HUD_ENTRY_ID, name: "UNSLOTTED.status.fatigue", img: fatigueIcon(2) });
  // A GM's click on it gives a caster light fatigue, or lifts what they have.
  Hooks.on("preCreateActiveEffect", (effect) => {
    const actor = effect.id === HUD_ENTRY_ID && effect.parent instanceof Actor ? effect.parent : undefined;
    const body = actor && runtime.casters.casterOf(actor)?.ctx.body;
    if (!body) return true;
    const amount = fatigueOf(body) > 0 ? 0 : 1;
    runtime.casters.act(actor, "setFatigue", { amount }).then(warnIfRefused, reportError);
    return false;
  });
}

/** Turns a GM's removal of a status into an entry. Upkeep puts back what anyone else removes. */
export async function onStatusRemoved(actor: Actor, effect: ActiveEffect): Promise<unknown> {
  const { casters } = runtime;
  if (!game.user.isGM) return undefined;
  const lifts = (condition: Condition) => effect.statuses.has(statusOf(condition));
  const body = casters.casterOf(actor)?.ctx.body;
  // An actor that has gone back to slots must not be dead again when it returns.
  if (!body)
    return (
      lifts("dead") && casters.ledgerOf(actor)?.state.body.dead && casters.record(actor, "revive", { dead: false })
    );
  if (effect.id === EFFECT_IDS.fatigue && fatigueOf(body) > 0) return casters.act(actor, "setFatigue", { amount: 0 });
  if (effect.id === EFFECT_IDS.casting) return casters.act(actor, "loseCasting");
  if (effect.id === EFFECT_IDS.wait) return casters.act(actor, "endTimer", { target: "wait" });
  if (lifts("dead") && body.dead) return casters.act(actor, "revive");
  const wakes = lifts("unconscious") && isRunning(body, "unconscious");
  return wakes && casters.act(actor, "endTimer", { target: "unconscious" });
}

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

interface EffectLook {
  mark: string;
  shown: boolean;
  data: Record<string, unknown>;
}

function fatigueLook(actor: Actor, fatigue: Statuses["fatigue"]): EffectLook | undefined {
  if (!fatigue) return undefined;
  const { category, penalty } = fatigue;
  const changes = runtime.system.penaltyChanges(actor, penalty);
  // An icon that appears on a token would give away a cast that the GM made in private.
  const shown = actor.hasPlayerOwner || !(fatigue.private || isConcealed(actor));
  return {
    shown,
    mark: JSON.stringify([category, shown, changes.map(({ key, value }) => [key, value])]),
    data: {
      ...effectData(changes),
      name: capitalised(phrase("status.fatigued", { fatigue: fatiguePhrase(category) })),
      description: `<p>${escaped(list(penaltyPhrases(penalty), "commas"))}</p>`,
      img: fatigueIcon(category),
    },
  };
}

/** The numeral in the icon is the countdown. */
function countdownLook(name: "casting" | "wait", count: number | undefined): EffectLook | undefined {
  if (count === undefined) return undefined;
  const title = phrase(count === 0 ? "status.ready" : `status.${name}`, { count });
  const data = { name: capitalised(title), img: icon(`${name}-${count > 9 ? "more" : count}`) };
  return { shown: true, mark: String(count), data };
}

function showOwnEffect(actor: Actor, name: OwnEffect, look: EffectLook | undefined): Promise<unknown> | undefined {
  const effect = actor.effects.get(EFFECT_IDS[name]);
  if (!look) return effect && remove(actor, [effect]);
  const { mark, shown } = look;
  if (effect && markOf(effect) === mark) return undefined;
  const data = {
    ...look.data,
    ...iconData(shown),
    disabled: true,
    statuses: shown ? [`${MODULE}-${name}`] : [],
    flags: { [MODULE]: { status: mark } },
  };
  return effect
    ? update(effect, data, { ...OURS, animate: false })
    : create(actor, { ...data, _id: EFFECT_IDS[name], origin: actor.uuid }, { animate: shown });
}

/** Uses the system's own status, so that its rules and its token controls apply. One that we did not add is left alone. */
async function showCondition(actor: Actor, condition: Condition, wanted: boolean): Promise<unknown> {
  const ours = actor.effects.filter((effect) => markOf(effect) === condition);
  if (!wanted) return ours.length > 0 && remove(actor, ours);
  const status = statusOf(condition);
  if (ours.length > 0 || actor.statuses.has(status) || !statusEffects().some(({ id }) => id === status)) return false;
  const data = (await CONFIG.ActiveEffect.documentClass.fromStatusEffect(status)).toObject();
  const flags = { ...data.flags, [MODULE]: { status: condition } };
  return create(actor, { ...data, ...iconData(true), _id: data._id ?? EFFECT_IDS[condition], flags });
}

async function writeStatuses(actor: Actor, { fatigue, casting, wait, unconscious, dead }: Statuses): Promise<void> {
  await showOwnEffect(actor, "fatigue", fatigueLook(actor, fatigue));
  await showOwnEffect(actor, "casting", countdownLook("casting", casting));
  await showOwnEffect(actor, "wait", countdownLook("wait", wait));
  await showCondition(actor, "unconscious", unconscious ?? false);
  if (dead !== undefined) await showCondition(actor, "dead", dead);
}

/** A write fails when another client has just made the same one, so a second try often finds nothing left to do. */
export const showStatuses = (actor: Actor, statuses: Statuses): Promise<void> =>
  writeStatuses(actor, statuses).catch(() => writeStatuses(actor, statuses));

/** For uninstalling. Each caster's stay off until it next casts, and the dead stay dead. Gives the number removed. */
export async function removeAllStatuses(): Promise<number> {
  const { casters } = runtime;
  const removable = (actor: Actor) => actor.effects.filter((effect) => (markOf(effect) ?? "dead") !== "dead");
  let removed = 0;
  for (const actor of actorsInPlay()) {
    const count = removable(actor).length;
    if (count === 0) continue;
    removed += count;
    await casters.record(actor, "statusesOff", { statusesOff: true });
    // Upkeep has taken them off by then, unless the actor's data is invalid.
    await casters.withLock(actor, async () => removable(actor).length > 0 && remove(actor, removable(actor)));
  }
  return removed;
}
