import { storedFlag } from "../../foundry/flags";
import { runtime } from "../../foundry/runtime";
import { houseRules, profileOf } from "../../foundry/settings";
import { resolveOptions } from "../../core/model/house-rules";
import type { MasteryOptions } from "../../core/mastery/options";
import { bonusOf, readTraining, trainingFor, type Career, type WeaponBonus } from "../../core/mastery/training";
import { unlessDamaged } from "../../core/model/stored";

/** What mastery needs of a game system. */
export interface MasteryHost {
  careers(actor: Actor): Career[];
  /** Names to suggest. */
  weapons(actor: Actor): string[];
  /** The host adds `weaponBonus` to the system's rolls. Otherwise the panel tells the player to. */
  applied: boolean;
}

let host: MasteryHost | undefined;

export function setMasteryHost(system: MasteryHost): void {
  host = system;
}

/** Both throw `DamagedData`. */
export const trainingOf = (actor: Actor) => readTraining(storedFlag(actor, "mastery"));
export const masteryOptionsOf = (actor: Actor): MasteryOptions =>
  resolveOptions(undefined, runtime.host.edition, houseRules().options, profileOf(actor).options);

/** What mastery adds to the rolls of the weapon with this name. */
export const weaponBonus = (actor: Actor, name: string): WeaponBonus =>
  unlessDamaged(() => {
    const options = masteryOptionsOf(actor);
    if (!host || !options.weaponMastery) return undefined;
    return bonusOf(trainingFor(name, trainingOf(actor)), host.careers(actor), options);
  }) ?? { hit: 0, damage: 0 };

export const offersWeapons = (actor: Actor): boolean => !!unlessDamaged(() => masteryOptionsOf(actor))?.weaponMastery;
