import type { MasteryTables } from "./tables";
import { careersFor, isFighter, rankOf, type Career, type Training, type WeaponTraining } from "./training";

export type LimitCode =
  "weaponSlots" | "formerSlots" | "weaponAtCreation" | "oneSpecialty" | "styles" | "stylesForbidden" | "castingSlots";

/** One limit on spending slots. It is a refusal when `used` passes `allowed`. */
export interface Limit {
  code: LimitCode;
  used: number;
  allowed: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const slotsIn = (weapons: WeaponTraining[]): number => sum(weapons.map(({ slots }) => slots));

/** A multi-class character takes the best start and the best progress among their classes. */
function earned(kind: "weapon" | "nonWeapon", careers: Career[], { slots }: MasteryTables) {
  const initial = Math.max(0, ...careers.map(({ group }) => slots[group][kind]));
  const since = Math.max(0, ...careers.map(({ group, level }) => Math.floor(level / slots[group][`${kind}Every`])));
  return { initial, since, total: initial + since };
}

/** A dual-class character earns slots in each class. */
export function weaponSlots(training: Training, careers: Career[], tables: MasteryTables): Limit {
  const paysForBothHands = training.ambidextrous && !isRanger(careers);
  return {
    code: "weaponSlots",
    used: slotsIn(training.weapons) + training.styles.length + (paysForBothHands ? tables.ambidexterity : 0),
    allowed: sum([false, true].map((former) => earned("weapon", careersFor(careers, former), tables).total)),
  };
}

export const isRanger = (careers: Career[]): boolean => careers.some(({ ranger }) => ranger);

/** Only slots gained since creation can take casting past its starting limit. */
export function castingSlots(used: number, careers: Career[], tables: MasteryTables): Limit {
  const { initial, since } = earned("nonWeapon", careersFor(careers, false), tables);
  return { code: "castingSlots", used, allowed: Math.min(initial, tables.castingAtCreation) + since };
}

export function styleLimit(training: Training, careers: Career[], tables: MasteryTables): Limit {
  const used = training.styles.length;
  if (!isFighter(careers) && !training.stylesAllowed) return { code: "stylesForbidden", used, allowed: 0 };
  const byWeapon = training.weapons.map((weapon) => tables.ranks[rankOf(weapon, careers, tables) ?? "proficient"]);
  return { code: "styles", used, allowed: Math.max(0, ...byWeapon.map(({ styles }) => styles)) };
}

/** The limits on the weapons learned in the present classes, or in the former ones. */
function classLimits(training: Training, all: Career[], former: boolean, tables: MasteryTables): Limit[] {
  const careers = careersFor(all, former);
  const weapons = training.weapons.filter(({ origin }) => (origin !== "current") === former);
  const { since, total } = earned("weapon", careers, tables);
  const specialising: Limit = isFighter(careers)
    ? {
        code: "weaponAtCreation",
        used: sum(weapons.map(({ slots }) => Math.max(0, slots - tables.weaponAtCreation))),
        allowed: since,
      }
    : {
        code: "oneSpecialty",
        used: weapons.filter(({ slots }) => slots > tables.ranks.proficient.others).length,
        allowed: 1,
      };
  return former ? [{ code: "formerSlots", used: slotsIn(weapons), allowed: total }, specialising] : [specialising];
}

export function trainingLimits(training: Training, careers: Career[], tables: MasteryTables): Limit[] {
  return [
    weaponSlots(training, careers, tables),
    ...classLimits(training, careers, false, tables),
    ...classLimits(training, careers, true, tables),
    styleLimit(training, careers, tables),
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
