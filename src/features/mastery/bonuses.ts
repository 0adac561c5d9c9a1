import type { MasteryOptions } from "../../core/mastery/options";
import { bonusOf, readTraining, trainingFor, type ClassAndLevel, type WeaponBonus } from "../../core/mastery/training";
import { resolveOptions } from "../../core/model/house-rules";
import { tryRead } from "../../core/model/stored";
import { storedFlag } from "../../foundry/flags";
import { runtime } from "../../foundry/runtime";
import { houseRules, profileOf } from "../../foundry/settings";

/** What mastery needs of a game system. */
export interface MasterySystem {
  classes(actor: Actor): ClassAndLevel[];
  /** The names of the actor's weapons. */
  weapons(actor: Actor): string[];
  /** The adapter adds `masteryBonus` to the system's rolls. Otherwise the panel tells the player to. */
  applied: boolean;
}

/** Throws `InvalidData`. */
export const trainingOf = (actor: Actor) => readTraining(storedFlag(actor, "mastery"));

/** Throws `InvalidData`. */
export const masteryOptionsOf = (actor: Actor): MasteryOptions =>
  resolveOptions(undefined, runtime.system.edition, houseRules().options, profileOf(actor).options);

export const offersWeapons = (actor: Actor): boolean => !!tryRead(() => masteryOptionsOf(actor))?.weaponMastery;

/** Slots gain nothing from casting specialisation, so it is not offered with them. */
export function offersCasting(actor: Actor): boolean {
  if (!tryRead(() => masteryOptionsOf(actor))?.castingMastery) return false;
  const caster = runtime.casters.casterOf(actor);
  return !!caster && !caster.ruleset.keepsSlots;
}

/** What mastery adds to the rolls of the weapon with this name. */
export function masteryBonus(actor: Actor, weapon: string, classes: ClassAndLevel[]): WeaponBonus {
  const bonus = () => bonusOf(trainingFor(weapon, trainingOf(actor)), classes, masteryOptionsOf(actor));
  return (offersWeapons(actor) && tryRead(bonus)) || { hit: 0, damage: 0 };
}
