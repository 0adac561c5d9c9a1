/** Each gives the training after one edit, which the limits then judge. Weapons go by name, since rows move. */
import { LONGEST_TEXT } from "../model/option";
import { weaponKey, type Training, type WeaponTraining } from "./training";

const tidy = (name: string): string => name.trim().slice(0, LONGEST_TEXT);

/** A weapon with no slots left is forgotten. */
export function changeWeapon(
  training: Training,
  name: string,
  change: (weapon: WeaponTraining) => Partial<WeaponTraining>,
): Training {
  const weapons = training.weapons.map((weapon) => (weapon.name === name ? { ...weapon, ...change(weapon) } : weapon));
  return { ...training, weapons: weapons.filter(({ slots }) => slots > 0) };
}

export const addSlots = (training: Training, name: string, step: number): Training =>
  changeWeapon(training, name, ({ slots }) => ({ slots: slots + step }));

/** Makes a weapon's training cover an item of another name, or stop covering it. */
export const coverItem = (training: Training, name: string, item: string, covered: boolean): Training =>
  changeWeapon(training, name, ({ also = [] }) => ({
    also: [...also.filter((each) => each !== item), ...(covered ? [tidy(item)] : [])],
  }));

/** Naming a weapon again, however it is spelled, gives it another slot. A magic bonus is not part of the name. */
export function addWeapon(training: Training, name: string): Training {
  const known = training.weapons.find((weapon) => weaponKey(weapon.name) === weaponKey(name));
  if (known) return addSlots(training, known.name, 1);
  const weapon = { name: tidy(name).replace(/[ ,]{0,2}[+-]\d+$/, ""), slots: 1, origin: "current" } as const;
  return { ...training, weapons: [...training.weapons, weapon] };
}

export const addStyle = (training: Training, name: string): Training => ({
  ...training,
  styles: [...new Set([...training.styles, tidy(name)])],
});

export const dropStyle = (training: Training, name: string): Training => ({
  ...training,
  styles: training.styles.filter((style) => style !== name),
});
