import { LONGEST_TEXT } from "../model/option";
import { weaponKey, type Training, type WeaponTraining } from "./training";

/** Each gives the training after one step of the panel. The limits judge the result. */

const tidy = (name: string): string => name.trim().slice(0, LONGEST_TEXT);

/** A weapon with no slots left is forgotten. */
export function changeWeapon(training: Training, index: number, change: Partial<WeaponTraining>): Training {
  const weapons = training.weapons.map((weapon, at) => (at === index ? { ...weapon, ...change } : weapon));
  return { ...training, weapons: weapons.filter(({ slots }) => slots > 0) };
}

export const addSlots = (training: Training, index: number, slots: number): Training =>
  changeWeapon(training, index, { slots: (training.weapons[index]?.slots ?? 0) + slots });

/** Naming a weapon again, however it is spelled, gives it another slot. A magic bonus is no part of the name. */
export function addWeapon(training: Training, name: string): Training {
  const known = training.weapons.findIndex((weapon) => weaponKey(weapon.name) === weaponKey(name));
  if (known >= 0) return addSlots(training, known, 1);
  const weapon = { name: tidy(name).replace(/[ ,]{0,2}[+-]\d+$/, ""), slots: 1, origin: "current" } as const;
  return { ...training, weapons: [...training.weapons, weapon] };
}

export const addStyle = (training: Training, name: string): Training => ({
  ...training,
  styles: [...training.styles, tidy(name)],
});

export const dropStyle = (training: Training, index: number): Training => ({
  ...training,
  styles: training.styles.filter((_name, at) => at !== index),
});
