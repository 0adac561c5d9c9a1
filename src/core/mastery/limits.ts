import { sum } from "es-toolkit";
import { forGroup, forRank, type MasteryOptions } from "./options";
import { classesFor, isFighter, rankOf, type ClassAndLevel, type Training, type WeaponTraining } from "./training";

type LimitCode =
  "weaponSlots" | "formerSlots" | "weaponAtCreation" | "oneSpecialty" | "styles" | "stylesForbidden" | "castingSlots";

/** One limit on spending slots. It is a refusal when `used` passes `allowed`. */
export interface Limit {
  code: LimitCode;
  used: number;
  allowed: number;
}

const slotsIn = (weapons: WeaponTraining[]): number => sum(weapons.map(({ slots }) => slots));

/** A multi-class character takes the best start and the best progress among their classes. */
function earned(kind: "weapon" | "nonWeapon", classes: ClassAndLevel[], options: MasteryOptions) {
  const initial = Math.max(0, ...classes.map(({ group }) => forGroup(options[`${kind}Slots`], group)));
  const since = Math.max(
    0,
    ...classes.map(({ group, level }) => Math.floor(level / forGroup(options[`${kind}SlotsEvery`], group))),
  );
  return { initial, since, total: initial + since };
}

/** A dual-class character earns slots in each class. */
export function weaponSlots(training: Training, classes: ClassAndLevel[], options: MasteryOptions): Limit {
  const paysForBothHands = training.ambidextrous && !isRanger(classes);
  return {
    code: "weaponSlots",
    used: slotsIn(training.weapons) + training.styles.length + (paysForBothHands ? options.ambidexteritySlots : 0),
    allowed: sum([false, true].map((former) => earned("weapon", classesFor(classes, former), options).total)),
  };
}

export const isRanger = (classes: ClassAndLevel[]): boolean => classes.some(({ ranger }) => ranger);

/** Only slots gained since creation can take casting past its starting limit. */
export function castingSlots(used: number, classes: ClassAndLevel[], options: MasteryOptions): Limit {
  const { initial, since } = earned("nonWeapon", classesFor(classes, false), options);
  return { code: "castingSlots", used, allowed: Math.min(initial, options.castingSlotsAtCreation) + since };
}

export function styleLimit(training: Training, classes: ClassAndLevel[], options: MasteryOptions): Limit {
  const used = training.styles.length;
  if (!isFighter(classes) && !training.stylesAllowed) return { code: "stylesForbidden", used, allowed: 0 };
  const byWeapon = training.weapons.map((weapon) => forRank(options.rankStyles, rankOf(weapon, classes, options)));
  return { code: "styles", used, allowed: Math.max(0, ...byWeapon) };
}

/** The limits on the weapons learned in the present classes, or in the former ones. */
function classLimits(training: Training, all: ClassAndLevel[], former: boolean, options: MasteryOptions): Limit[] {
  const classes = classesFor(all, former);
  const weapons = training.weapons.filter(({ origin }) => (origin !== "current") === former);
  const { since, total } = earned("weapon", classes, options);
  const specialising: Limit = isFighter(classes)
    ? {
        code: "weaponAtCreation",
        used: sum(weapons.map(({ slots }) => Math.max(0, slots - options.weaponSlotsAtCreation))),
        allowed: since,
      }
    : {
        code: "oneSpecialty",
        used: weapons.filter(({ slots }) => slots > forRank(options.otherRankSlots, "proficient")).length,
        allowed: 1,
      };
  return former ? [{ code: "formerSlots", used: slotsIn(weapons), allowed: total }, specialising] : [specialising];
}

export function trainingLimits(training: Training, classes: ClassAndLevel[], options: MasteryOptions): Limit[] {
  return [
    weaponSlots(training, classes, options),
    ...classLimits(training, classes, false, options),
    ...classLimits(training, classes, true, options),
    styleLimit(training, classes, options),
  ];
}

const excess = (limit: Limit | undefined): number => (limit ? Math.max(0, limit.used - limit.allowed) : 0);

export const isBroken = (limit: Limit): boolean => excess(limit) > 0;

/**
 * The limit that refuses a change, given the same limits before and after it. A character who is already over a
 * limit, after losing a level for instance, may still make any change that does not take them further over.
 */
export const refusalOf = (before: Limit[], after: Limit[]): Limit | undefined =>
  after.find((limit, index) => excess(limit) > excess(before[index]));
