/** Finds a caster's sorcery points, and the trades between them and slots, from what the items do. */
import type { Activity, Actor5e, Item5e, Target, Usage } from "./types";

/** For an item whose trades are made by a macro, and so are not in its data. */
const USUAL_IDENTIFIERS = /sorcery-points|font-of-magic/;

/** The item whose uses a target moves. */
export const usesItemOf = ({ type, target, actor, item }: Target): Item5e | undefined =>
  type === "itemUses" ? (target ? actor.items.get(target) : item) : undefined;

const slotTarget = ({ consumption }: Activity) => consumption.targets.find(({ type }) => type === "spellSlots");

const isNegative = ({ value }: Target) => value.trim().startsWith("-");

const namesScaling = ({ value }: Target) => value.includes("@scaling");

/** The target by which a slot becomes as many uses as its level. Only Font of Magic has one. */
function pointsForSlot(activity: Activity): Target | undefined {
  const slot = slotTarget(activity);
  if (!slot || isNegative(slot)) return undefined;
  return activity.consumption.targets.find(
    (target) => target.type === "itemUses" && (namesScaling(target) || target.scaling.mode === "amount"),
  );
}

export function sorceryPointsItem(actor: Actor5e): Item5e | undefined {
  const features = actor.items.contents.filter(({ type }) => type === "feat");
  const traded = features
    .flatMap(({ system }) => system.activities?.contents ?? [])
    .flatMap((activity) => pointsForSlot(activity) ?? [])
    .map(usesItemOf);
  const named = features.filter(({ identifier }) => USUAL_IDENTIFIERS.test(identifier));
  return [...traded, ...named].find((item) => (item?.system.uses?.max ?? 0) > 0);
}

export function movesSorceryPoints(target: Target): boolean {
  const item = usesItemOf(target);
  return !!item && item.id === sorceryPointsItem(target.actor)?.id;
}

/** The two targets of an activity that trades sorcery points for a slot, or a slot for them. */
export function sorceryTrade(activity: Activity): { slot: Target; points: Target; buysSlot: boolean } | undefined {
  const slot = slotTarget(activity);
  const points = slot && activity.consumption.targets.find(movesSorceryPoints);
  return points && { slot, points, buysSlot: isNegative(slot) };
}

/**
 * The usage by which to work out a target's amount. The 2024 Font of Magic has `@scaling` in its formula and is set to
 * scale as well, so dnd5e would give 9 sorcery points for a level 5 slot.
 */
export function scaledOnce(target: Target, usage: Usage): Usage {
  const twice = target.scaling.mode === "amount" && namesScaling(target) && target.item.flags.dnd5e?.scaling;
  return twice && sorceryTrade(target.activity) ? { ...usage, scaling: 0 } : usage;
}
