/** Features and items that spend or restore slots or points, so that the idle slots are never a second resource. */
import { refuse, type Refused } from "../../core/model/phrase";
import { MOST_SLOTS, slotAsSpell } from "../../core/model/spell";
import { TOP_SPELL_LEVEL } from "../../core/model/tables";
import { planAction } from "../../core/service/actions";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import type { Step } from "../../core/service/steps";
import { MODULE, runtime } from "../../foundry/runtime";
import { hasImplicitSlots, implicitSlotsFor, isArcaneRecovery, type ImplicitSlots } from "./implicit-slots";
import { idleLevelOf, isIdleLevel } from "./managed-cast";
import { movesSorceryPoints, scaledOnce, sorceryTrade, usesItemOf } from "./sorcery-points";
import type { Activity, Chosen, Target, Usage } from "./types";

export const hasPool = ({ ruleset }: CasterSnapshot) => !!ruleset.pools;

/** Under this option a sorcerer has one pool, and the item's own uses stand idle. */
export const poolsSorceryPoints = (snapshot: CasterSnapshot): boolean =>
  hasPool(snapshot) && "sorceryFromPool" in snapshot.ctx.options && snapshot.ctx.options.sorceryFromPool === true;

export const restores = (target: Target, usage: Usage): boolean =>
  target._resolveHintCost(usage).increaseKey === "Increase";

/** The kind of slot that a target moves, such as "spell3". */
function slotOf(target: Target, usage: Usage): string | undefined {
  if (target.type === "attribute") return /^spells\.(\w+)\.value$/.exec(target.target)?.[1];
  if (target.type !== "spellSlots") return undefined;
  return `spell${Math.clamp(target.resolveLevel({ config: usage }), 1, TOP_SPELL_LEVEL)}`;
}

/** The level of the slots that a target moves, if they are idle. */
export const replacedLevel = (snapshot: CasterSnapshot, target: Target, usage: Usage): number | undefined =>
  idleLevelOf(snapshot, target.actor, slotOf(target, usage));

/** Whether a target moves points of the pool. */
export const movesPoints = (snapshot: CasterSnapshot, target: Target): boolean =>
  target.type === MODULE ? hasPool(snapshot) : poolsSorceryPoints(snapshot) && movesSorceryPoints(target);

/** The item's activity behind a spell that it casts. */
const linkedTo = (activity: Activity, { cause }: Usage) => (cause ? activity.getLinkedActivity(cause.activity) : null);

/** Whether anything but a spell's own slot may be ours to pay. Most uses stop here, before the caster is read. */
export function mayMoveSlotsOrPoints(activity: Activity, usage: Usage): boolean {
  const targets = [activity, linkedTo(activity, usage)].flatMap((each) => each?.consumption.targets ?? []);
  const mayBeOurs = (target: Target) => target.type === MODULE || !!slotOf(target, {}) || movesSorceryPoints(target);
  return targets.some(mayBeOurs) || hasImplicitSlots(activity);
}

/** The choice of slots for a feature whose data does not say which it moves. */
export function implicitSlots(activity: Activity): ImplicitSlots | undefined {
  const snapshot = hasImplicitSlots(activity) && runtime.casters.casterOf(activity.actor);
  const found = snapshot ? implicitSlotsFor(snapshot, activity) : undefined;
  return found?.sets.length ? found : undefined;
}

/** A potion that also heals is worth drinking at a full pool. */
const doesMore = ({ type, effects = [] }: Activity): boolean =>
  ["attack", "cast", "damage", "enchant", "heal", "save", "summon", "transform"].includes(type) || effects.length > 0;

/** The item that a use would spend a slot to refill, if that item is full already. */
function alreadyFull(snapshot: CasterSnapshot, activity: Activity, usage: Usage) {
  const { targets } = activity.consumption;
  const spendsSlot = targets.some((target) => replacedLevel(snapshot, target, usage) && !restores(target, usage));
  if (!spendsSlot || doesMore(activity)) return undefined;
  const refilled = targets.flatMap((target) => (restores(target, usage) && usesItemOf(target)) || []);
  return refilled.every(({ system }) => system.uses && system.uses.spent <= 0) ? refilled[0] : undefined;
}

/** Why this caster cannot use a feature, whatever is chosen in its dialog. */
export function featureRefusal(activity: Activity, usage: Usage, known?: CasterLookup): Refused | undefined {
  if (!mayMoveSlotsOrPoints(activity, usage)) return undefined;
  const { actor, item } = activity;
  const snapshot = known ?? runtime.casters.read(actor);
  if (snapshot.status !== "caster") return snapshot.status === "invalid" ? { refusal: snapshot.problem } : undefined;

  if (isArcaneRecovery(item) && "arcaneRecovery" in snapshot.ruleset.actions) return refuse("recoveryOnTab");
  const trade = sorceryTrade(activity);
  if (trade && replacedLevel(snapshot, trade.slot, usage)) {
    if (poolsSorceryPoints(snapshot)) return refuse("onePool");
    if (!trade.buysSlot && !hasPool(snapshot)) return refuse("noSlotsToConvert");
  }
  if (hasImplicitSlots(activity) && isIdleLevel(snapshot, 1) && !implicitSlotsFor(snapshot, activity).sets.length)
    return refuse("nothingToRecover", { name: item.name });
  const full = alreadyFull(snapshot, activity, usage);
  return full && refuse("usesFull", { name: full.name });
}

const slotSteps = (name: string, levels: number[], restoring: boolean, sorceryPoints?: number): Step[] =>
  restoring
    ? [{ action: "restoreSlots", input: { levels, sorceryPoints } }]
    : levels.map((level) => ({ spell: slotAsSpell(level, name) }));

/** What a use moves of ours. */
export interface FeaturePlan {
  steps: Step[];
  /** The dice in its amounts. */
  rolls: Roll[];
  /** The slots chosen, where its data does not say. */
  levels: number[];
}

async function targetSteps(snapshot: CasterSnapshot, target: Target, usage: Usage, rolls: Roll[]): Promise<Step[]> {
  const { total } = await target.resolveCost({ config: usage, rolls });
  // A cost rounds up, and what is restored rounds down.
  const amount = Math.abs(Math.ceil(total));
  if (amount === 0) return [];
  const level = replacedLevel(snapshot, target, usage);
  if (!level) return [{ action: total < 0 ? "restore" : "spend", input: { amount } }];

  const points = sorceryTrade(target.activity)?.points;
  const paid = await points?.resolveCost({ config: scaledOnce(points, usage), rolls: [] });
  const levels = Array.from({ length: Math.min(amount, MOST_SLOTS) }, () => level);
  return slotSteps(target.item.name, levels, total < 0, paid?.total);
}

/** Takes the chosen targets that pass a test away from dnd5e, and gives them. */
export function takeTargets(
  from: Activity,
  chosen: { resources?: Chosen },
  test: (target: Target) => boolean,
): Target[] {
  const { targets } = from.consumption;
  const { resources } = chosen;
  const all = targets.filter((_, index) => (Array.isArray(resources) ? resources.includes(index) : resources));
  chosen.resources = all.filter((target) => !test(target)).map((target) => targets.indexOf(target));
  return all.filter(test);
}

/** The steps for the slots and points that a use moves. The targets behind them are taken out of `usage`. */
export async function planFeature(lookup: CasterLookup, activity: Activity, usage: Usage): Promise<FeaturePlan> {
  const plan: FeaturePlan = { steps: [], rolls: [], levels: [] };
  const { consume, cause } = usage;
  if (lookup.status !== "caster" || typeof consume !== "object" || !mayMoveSlotsOrPoints(activity, usage)) return plan;

  const isOurs = (target: Target) => !!replacedLevel(lookup, target, usage) || movesPoints(lookup, target);
  const linked = linkedTo(activity, usage);
  const targets = [
    ...takeTargets(activity, consume, isOurs),
    ...(cause && linked ? takeTargets(linked, cause, isOurs) : []),
  ];
  for (const target of targets) plan.steps.push(...(await targetSteps(lookup, target, usage, plan.rolls)));

  if (consume.spellSlot && hasImplicitSlots(activity)) {
    const { sets, restores: restoring } = implicitSlotsFor(lookup, activity);
    plan.levels = sets.find((set) => String(set) === String(usage.unslotted?.levels)) ?? sets[0] ?? [];
    if (plan.levels.length > 0) plan.steps.push(...slotSteps(activity.item.name, plan.levels, restoring));
  }
  const isWasted = (step: Step) =>
    "action" in step && step.action !== "spend" && !!planAction(lookup, step.action, step.input).refusal;
  return doesMore(activity) ? { ...plan, steps: plan.steps.filter((step) => !isWasted(step)) } : plan;
}
