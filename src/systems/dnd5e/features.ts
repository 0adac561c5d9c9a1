import { highestLevel } from "../../core/model/caster";
import { refuse, type Refused } from "../../core/model/phrase";
import { MOST_SLOTS, slotAsSpell } from "../../core/model/quote";
import { range, sum, TOP_SPELL_LEVEL } from "../../core/model/tables";
import type { CasterSnapshot } from "../../core/service/reader";
import { quote, type Step } from "../../core/service/steps";
import { MODULE, runtime } from "../../foundry/runtime";
import { replacesSlot } from "./managed-cast";
import { casterOf, FONT_OF_MAGIC } from "./read";
import type { Activity, Chosen, Item5e, Target, Usage } from "./types";

/** Features that spend or restore slots, so that the idle slots are never a second resource. */

export const hasPool = ({ ruleset }: CasterSnapshot) => "spend" in ruleset.actions;

/** The level of the slots that a consumption target moves, if the module stands in for them. */
export function replacedLevel(snapshot: CasterSnapshot, target: Target, usage: Usage): number | undefined {
  const key =
    target.type === "spellSlots"
      ? `spell${Math.clamp(target.resolveLevel({ config: usage }), 1, TOP_SPELL_LEVEL)}`
      : target.type === "attribute" && /^spells\.(\w+)\.value$/.exec(target.target)?.[1];
  const { level, type } = (key ? target.actor.system.spells[key] : undefined) ?? {};
  return level && replacesSlot(snapshot, slotAsSpell(level), type, level) ? level : undefined;
}

/** Every set of slots whose levels add up to `budget`, none above `top`. */
const slotSets = (budget: number, top: number): number[][] =>
  budget === 0
    ? [[]]
    : range(1, Math.min(budget, top)).flatMap((level) =>
        slotSets(budget - level, level).map((rest) => [level, ...rest]),
      );

const singleSlots = (top: number) => range(1, top).map((level) => [level]);

/** The slots that a feature's text moves and its data does not. The first set is the default. */
export interface ImplicitSlots {
  restores: boolean;
  sets: number[][];
}

function describeImplicitSlots({ actor, id, item, isSpell }: Activity, highest: number): ImplicitSlots | undefined {
  if (isSpell) return undefined;
  const activities = item.system.activities?.contents ?? [];
  const recovery = (classId: string) => {
    const budget = Math.ceil((actor.classes[classId]?.system.levels ?? 0) / 2);
    // Where there are two activities, the first is a free cast.
    return id === activities.at(-1)?.id ? { restores: true, sets: slotSets(budget, Math.min(5, highest)) } : undefined;
  };
  switch (item.identifier) {
    case "arcane-recovery":
      return recovery("wizard");
    case "natural-recovery":
      return recovery("druid");
    case "pearl-of-power":
      return { restores: true, sets: singleSlots(Math.min(3, highest)) };
    case "divine-smite":
      // The second activity is the extra die against fiends and undead.
      return id === activities[0]?.id ? { restores: false, sets: singleSlots(highest) } : undefined;
    default:
      return undefined;
  }
}

export function implicitSlots(activity: Activity): ImplicitSlots | undefined {
  const written = activity.consumption.targets.some(({ type }) => type === "spellSlots" || type === MODULE);
  const snapshot = !written && describeImplicitSlots(activity, 1) && casterOf(activity.actor);
  const found = snapshot ? describeImplicitSlots(activity, highestLevel(snapshot.ctx)) : undefined;
  if (!snapshot || !found) return undefined;

  const isOurs = (level: number) => replacesSlot(snapshot, slotAsSpell(level), undefined, level);
  const sets = found.sets.filter((set) => set.length > 0 && set.every(isOurs));
  const prices = range(0, TOP_SPELL_LEVEL).map((level) => (level && quote(snapshot, slotAsSpell(level)).cost) ?? level);
  const worth = (set: number[]) => sum(set.map((level) => prices[level] ?? 0));
  if (found.restores) sets.sort((a, b) => worth(b) - worth(a));
  return sets.length > 0 ? { ...found, sets } : undefined;
}

const slotSteps = (item: Item5e, levels: number[], restores: boolean, most?: number): Step[] =>
  restores
    ? [{ action: "restoreSlots", input: { levels, amount: most } }]
    : levels.map((level) => ({ spell: slotAsSpell(level, item.name) }));

/**
 * The most points that Font of Magic may give for the sorcery points that it takes: what it would cost to buy them
 * back at the best rate. Any more, and trading back and forth would make points from nothing.
 */
async function breakEven(snapshot: CasterSnapshot, { item, consumption }: Activity, usage: Usage) {
  const price = item.identifier === FONT_OF_MAGIC && consumption.targets.find(({ type }) => type === "itemUses");
  if (!price || !hasPool(snapshot)) return undefined;
  const { total } = await price.resolveCost({ config: usage, rolls: [] });
  const buyBack = (level: number) => (total * (quote(snapshot, slotAsSpell(level)).cost ?? Infinity)) / level;
  const least = Math.min(...range(1, highestLevel(snapshot.ctx)).map(buyBack));
  return total > 0 && Number.isFinite(least) ? Math.floor(least) : undefined;
}

/** Takes our targets out of those chosen, and gives the steps that stand for them. */
async function takeTargets(
  snapshot: CasterSnapshot,
  from: Activity,
  chosen: { resources?: Chosen },
  usage: Usage,
  rolls: Roll[],
) {
  const steps: Step[] = [];
  const left: number[] = [];
  for (const [index, target] of from.consumption.targets.entries()) {
    if (!(Array.isArray(chosen.resources) ? chosen.resources.includes(index) : chosen.resources)) continue;
    const level = replacedLevel(snapshot, target, usage);
    if (!level && !(target.type === MODULE && hasPool(snapshot))) {
      left.push(index);
      continue;
    }
    const { total } = await target.resolveCost({ config: usage, rolls });
    // A cost rounds up, and what is restored rounds down.
    const amount = Math.abs(Math.ceil(total));
    if (amount === 0) continue;
    if (level) {
      const levels = range(1, Math.min(amount, MOST_SLOTS)).fill(level);
      steps.push(...slotSteps(from.item, levels, total < 0, await breakEven(snapshot, from, usage)));
    } else steps.push({ action: total < 0 ? "restore" : "spend", input: { amount } });
  }
  chosen.resources = left;
  return steps;
}

const linkedTo = (activity: Activity, { cause }: Usage) => (cause ? activity.getLinkedActivity(cause.activity) : null);

/** Whether anything but the spell's own slot may be ours to pay. Most uses stop here, with nothing read. */
const mayMove = (activity: Activity | null) =>
  !!activity?.consumption.targets.some(
    ({ type, target }) =>
      type === "spellSlots" || type === MODULE || (type === "attribute" && target.startsWith("spells.")),
  );

/** Why a feature cannot be used by this caster. */
export function featureRefusal(activity: Activity, usage: Usage): Refused | undefined {
  const { actor, item, consumption } = activity;
  if (!mayMove(activity) && !mayMove(linkedTo(activity, usage)) && !describeImplicitSlots(activity, 1))
    return undefined;
  const snapshot = runtime.casters.read(actor);
  if (snapshot.status !== "caster") return snapshot.status === "invalid" ? { refusal: snapshot.problem } : undefined;
  if (item.identifier === "arcane-recovery" && "arcaneRecovery" in snapshot.ruleset.actions)
    return refuse("recoveryOnTab");
  const spendsSlot = (target: Target) =>
    target.type === "spellSlots" && target._resolveHintCost({}).increaseKey === "Decrease";
  const converts = item.identifier === FONT_OF_MAGIC && consumption.targets.some(spendsSlot);
  return converts && !hasPool(snapshot) ? refuse("noSlotsToConvert") : undefined;
}

/** The steps for the slots and points that a use moves. The targets behind them are taken out of `usage`. */
export async function featureSteps(activity: Activity, usage: Usage, rolls: Roll[]): Promise<Step[]> {
  const { consume, cause } = usage;
  if (typeof consume !== "object") return [];
  const steps: Step[] = [];
  const linked = linkedTo(activity, usage);
  const snapshot = (mayMove(activity) || mayMove(linked)) && casterOf(activity.actor);
  if (snapshot) steps.push(...(await takeTargets(snapshot, activity, consume, usage, rolls)));
  if (snapshot && cause && linked) steps.push(...(await takeTargets(snapshot, linked, cause, usage, rolls)));

  const unwritten = consume.spellSlot && implicitSlots(activity);
  if (unwritten) {
    const { sets, restores } = unwritten;
    const levels = sets.find((set) => String(set) === String(usage.unslotted?.levels)) ?? sets[0] ?? [];
    steps.push(...slotSteps(activity.item, levels, restores));
  }
  return steps;
}
