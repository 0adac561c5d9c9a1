import { MODULE } from "../../foundry/runtime";
import type { CasterReading } from "../../play/reading";
import { quote, type Step } from "../../play/steps";
import { MOST_SLOTS, slotAsSpell } from "../../rules/cast";
import { highestLevel } from "../../rules/caster";
import { refuse, type Refused } from "../../rules/note";
import { range, sum, TOP_SPELL_LEVEL } from "../../rules/tables";
import { casterOf, replacesSlot } from "./claim";
import type { Activity, Chosen, Item5e, Target, Usage } from "./types";

/** Features that spend or restore slots, so that the idle slots are never a second resource. */

export const hasPool = ({ ruleset }: CasterReading) => "spend" in ruleset.actions;

/** The level of the slots that a consumption target moves, if the module stands in for them. */
export function replacedLevel(reading: CasterReading, target: Target, usage: Usage): number | undefined {
  const key =
    target.type === "spellSlots"
      ? `spell${Math.clamp(target.resolveLevel({ config: usage }), 1, TOP_SPELL_LEVEL)}`
      : target.type === "attribute" && /^spells\.(\w+)\.value$/.exec(target.target)?.[1];
  const { level, type } = (key ? target.actor.system.spells[key] : undefined) ?? {};
  return level && replacesSlot(reading, slotAsSpell(level), type, level) ? level : undefined;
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
export interface Unwritten {
  restores: boolean;
  sets: number[][];
}

function describeUnwritten({ actor, id, item }: Activity, highest: number): Unwritten | undefined {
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

export function unwrittenSlots(activity: Activity): Unwritten | undefined {
  const written = activity.consumption.targets.some(({ type }) => type === "spellSlots" || type === MODULE);
  const reading = !activity.isSpell && !written && casterOf(activity.actor);
  const found = reading ? describeUnwritten(activity, highestLevel(reading.scene)) : undefined;
  if (!reading || !found) return undefined;

  const isOurs = (level: number) => replacesSlot(reading, slotAsSpell(level), undefined, level);
  const sets = found.sets.filter((set) => set.length > 0 && set.every(isOurs));
  const prices = range(0, TOP_SPELL_LEVEL).map((level) => (level && quote(reading, slotAsSpell(level)).cost) ?? level);
  const worth = (set: number[]) => sum(set.map((level) => prices[level] ?? 0));
  if (found.restores) sets.sort((a, b) => worth(b) - worth(a));
  return sets.length > 0 ? { ...found, sets } : undefined;
}

const slotSteps = (item: Item5e, levels: number[], restores: boolean): Step[] =>
  restores
    ? [{ action: "restoreSlots", input: { levels } }]
    : levels.map((level) => ({ spell: slotAsSpell(level, item.name) }));

/** Takes our targets out of those chosen, and gives the steps that stand for them. */
async function takeTargets(
  reading: CasterReading,
  from: Activity,
  chosen: { resources?: Chosen },
  usage: Usage,
  rolls: Roll[],
) {
  const steps: Step[] = [];
  const left: number[] = [];
  for (const [index, target] of from.consumption.targets.entries()) {
    if (!(Array.isArray(chosen.resources) ? chosen.resources.includes(index) : chosen.resources)) continue;
    const level = replacedLevel(reading, target, usage);
    if (!level && !(target.type === MODULE && hasPool(reading))) {
      left.push(index);
      continue;
    }
    const { total } = await target.resolveCost({ config: usage, rolls });
    // A cost rounds up, and what is restored rounds down.
    const amount = Math.abs(Math.ceil(total));
    if (amount === 0) continue;
    if (level) steps.push(...slotSteps(from.item, range(1, Math.min(amount, MOST_SLOTS)).fill(level), total < 0));
    else steps.push({ action: total < 0 ? "restore" : "spend", input: { amount } });
  }
  chosen.resources = left;
  return steps;
}

/** Why a feature cannot be used under this caster's ruleset. */
export function featureRefusal({ actor, item, consumption }: Activity): Refused | undefined {
  const reading = ["font-of-magic", "arcane-recovery"].includes(item.identifier) && casterOf(actor);
  if (!reading) return undefined;
  if (item.identifier === "arcane-recovery") {
    return "arcaneRecovery" in reading.ruleset.actions ? refuse("recoveryOnTab") : undefined;
  }
  const spendsSlot = (target: Target) =>
    target.type === "spellSlots" && target._resolveHintCost({}).increaseKey === "Decrease";
  return !hasPool(reading) && consumption.targets.some(spendsSlot) ? refuse("noSlotsToConvert") : undefined;
}

/** Whether anything but the spell's own slot may be ours to pay. Most uses stop here, with nothing read. */
const mayMove = (activity: Activity | null) =>
  !!activity?.consumption.targets.some(({ type }) => ["spellSlots", "attribute", MODULE].includes(type));

/** The steps for the slots and points that a use moves. The targets behind them are taken out of `usage`. */
export async function featureSteps(activity: Activity, usage: Usage, rolls: Roll[]): Promise<Step[]> {
  const { consume, cause } = usage;
  if (typeof consume !== "object") return [];
  const steps: Step[] = [];
  const linked = cause ? activity.getLinkedActivity(cause.activity) : null;
  const reading = (mayMove(activity) || mayMove(linked)) && casterOf(activity.actor);
  if (reading) steps.push(...(await takeTargets(reading, activity, consume, usage, rolls)));
  if (reading && cause && linked) steps.push(...(await takeTargets(reading, linked, cause, usage, rolls)));

  const unwritten = consume.spellSlot && unwrittenSlots(activity);
  if (unwritten) {
    const { sets, restores } = unwritten;
    const levels = sets.find((set) => String(set) === String(usage.unslotted?.levels)) ?? sets[0] ?? [];
    steps.push(...slotSteps(activity.item, levels, restores));
  }
  return steps;
}
