import type { MasteryOptions } from "../../core/mastery/options";
import { bonusOf, readTraining, trainingFor, type ClassAndLevel, type WeaponBonus } from "../../core/mastery/training";
import { resolveOptions } from "../../core/model/house-rules";
import { tryRead } from "../../core/model/stored";
import { storedFlag } from "../../foundry/flags";
import { runtime } from "../../foundry/runtime";
import { houseRules, profileOf } from "../../foundry/settings";

/** What mastery needs of a game system. */
export interface MasterySystem {
  careers(actor: Actor): ClassAndLevel[];
  /** Names to suggest. */
  weapons(actor: Actor): string[];
  /** The host adds `weaponBonus` to the system's rolls. Otherwise the panel tells the player to. */
  applied: boolean;
}

let host: MasterySystem | undefined;

export function setMasterySystem(system: MasterySystem): void {
  host = system;
}

/** Both throw `InvalidData`. */
export const trainingOf = (actor: Actor) => readTraining(storedFlag(actor, "mastery"));
export const masteryOptionsOf = (actor: Actor): MasteryOptions =>
  resolveOptions(undefined, runtime.system.edition, houseRules().options, profileOf(actor).options);

/** What mastery adds to the rolls of the weapon with this name. */
export const weaponBonus = (actor: Actor, name: string): WeaponBonus =>
  tryRead(() => {
    const options = masteryOptionsOf(actor);
    if (!host || !options.weaponMastery) return undefined;
    return bonusOf(trainingFor(name, trainingOf(actor)), host.careers(actor), options);
  }) ?? { hit: 0, damage: 0 };

export const offersWeapons = (actor: Actor): boolean => !!tryRead(() => masteryOptionsOf(actor))?.weaponMastery;
