/** The features whose text moves slots and whose data does not, so that they can be known only by identifier. */
import { maxBy, sumBy } from "es-toolkit";
import { highestLevel } from "../../core/model/caster";
import { slotAsSpell } from "../../core/model/spell";
import { range, TOP_SPELL_LEVEL } from "../../core/model/tables";
import type { CasterSnapshot } from "../../core/service/reader";
import { quote } from "../../core/service/steps";
import { MODULE } from "../../foundry/runtime";
import { slotClasses } from "./classes";
import { isIdleLevel } from "./managed-cast";
import type { Activity, Item5e } from "./types";

const HIGHEST_RECOVERED = 5;
const HIGHEST_PEARL = 3;
/** Divine Smite grows no further above this slot level. */
const HIGHEST_SMITE = 4;
/** Twice what any class table gives, which keeps the list of sets short. */
const LARGEST_BUDGET = 20;

const FEATURES = ["arcane-recovery", "natural-recovery", "pearl-of-power", "divine-smite"] as const;

/** Importers add to an identifier, as in "arcane-recovery-2024". */
const featureOf = ({ type, identifier }: Item5e) =>
  type === "spell" ? undefined : FEATURES.find((each) => identifier.includes(each));

export const isArcaneRecovery = (item: Item5e): boolean => featureOf(item) === "arcane-recovery";

/** Whether this activity is the one of its feature that moves slots. */
export function hasImplicitSlots({ id, item, consumption }: Activity): boolean {
  const feature = featureOf(item);
  if (!feature || consumption.targets.some(({ type }) => type === "spellSlots" || type === MODULE)) return false;
  // Divine Smite's second activity is its extra die against fiends. Natural Recovery's first is a free cast.
  return id === item.system.activities?.contents.at(feature === "divine-smite" ? 0 : -1)?.id;
}

/** An imported recovery counts its uses in slot levels, where dnd5e's own has one use a day. */
export const countsSlotLevels = (item: Item5e): boolean =>
  !!featureOf(item)?.endsWith("recovery") && /@.*level/.test(item._source.system.uses?.max ?? "");

/** The level of the class that granted a feature, or else of the likeliest one. */
function classLevelFor({ actor, flags }: Item5e, usualClass: string): number {
  const [originId = ""] = (flags.dnd5e?.advancementRoot ?? flags.dnd5e?.advancementOrigin ?? "").split(".");
  const origin = actor.items.get(originId);
  const granted =
    origin && actor.classes[origin.type === "subclass" ? origin.system.classIdentifier : origin.identifier];
  const classes = slotClasses(actor);
  const cls =
    granted ??
    classes.find(({ identifier }) => identifier.includes(usualClass)) ??
    maxBy(classes, ({ system }) => system.levels);
  return cls?.system.levels ?? actor.system.attributes.spell.level ?? 0;
}

/** Every set of slots whose levels add up to `budget`, none above `top`. */
const slotSets = (budget: number, top: number): number[][] =>
  budget === 0
    ? [[]]
    : range(1, Math.min(budget, top)).flatMap((level) =>
        slotSets(budget - level, level).map((rest) => [level, ...rest]),
      );

const singleSlots = (top: number) => range(1, top).map((level) => [level]);

function possibleSets(item: Item5e, highest: number): number[][] {
  const feature = featureOf(item);
  if (feature === "divine-smite") return singleSlots(highest);
  if (feature === "pearl-of-power") return singleSlots(Math.min(HIGHEST_PEARL, highest));
  const budget = countsSlotLevels(item)
    ? (item.system.uses?.value ?? 0)
    : Math.ceil(classLevelFor(item, feature === "arcane-recovery" ? "wizard" : "druid") / 2);
  return slotSets(Math.clamp(budget, 0, LARGEST_BUDGET), Math.min(HIGHEST_RECOVERED, highest));
}

export interface ImplicitSlots {
  restores: boolean;
  /** The slots to choose from. The first set is the default. */
  sets: number[][];
}

/** The idle slots that an activity can move for this caster. There may be none. */
export function implicitSlotsFor(snapshot: CasterSnapshot, { item }: Activity): ImplicitSlots {
  const restores = featureOf(item) !== "divine-smite";
  const levels = range(1, TOP_SPELL_LEVEL).filter((level) => isIdleLevel(snapshot, level));
  const prices = new Map(levels.map((level) => [level, quote(snapshot, slotAsSpell(level)).cost ?? level]));
  const sets = possibleSets(item, highestLevel(snapshot.ctx)).filter(
    (set) => set.length > 0 && set.every((level) => prices.has(level)),
  );
  const worth = (set: number[]) => sumBy(set, (level) => prices.get(level) ?? 0);
  return { restores, sets: restores ? sets.sort((a, b) => worth(b) - worth(a)) : sets };
}

/** The dice that a slot above level 1 adds to the 2014 Divine Smite. */
export const extraDiceFor = (item: Item5e, [level = 1]: number[]): number =>
  featureOf(item) === "divine-smite" ? Math.min(HIGHEST_SMITE, level) - 1 : 0;
