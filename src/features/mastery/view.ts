import { offersCasting } from ".";
import {
  castingSlots,
  isBroken,
  isRanger,
  styleLimit,
  trainingLimits,
  weaponSlots,
  type Limit,
} from "../../core/mastery/limits";
import { RANKS, type MasteryOptions } from "../../core/mastery/options";
import {
  bonusOf,
  careersFor,
  isFighter,
  ORIGINS,
  rankOf,
  slotsForRank,
  trainingFor,
  type ClassAndLevel,
  type WeaponTraining,
} from "../../core/mastery/training";
import { phrase, signed, type Phrase } from "../../core/model/phrase";
import { localize, t } from "../../foundry/i18n";
import { profileOf } from "../../foundry/settings";
import { masteryOptionsOf, trainingOf, type MasterySystem } from "./bonuses";

export const limitNote = ({ code, used, allowed }: Limit): Phrase => phrase(`mastery.limit.${code}`, { used, allowed });

function weaponRow(weapon: WeaponTraining, careers: ClassAndLevel[], options: MasteryOptions) {
  const rank = rankOf(weapon, careers, options);
  const next = RANKS[rank ? RANKS.indexOf(rank) + 1 : 0];
  const learnedAs = careersFor(careers, weapon.origin !== "current");
  const { hit, damage } = bonusOf(weapon, careers, options);
  const choosesOrigin = weapon.origin !== "current" || careers.some(({ former }) => former);
  return {
    ...weapon,
    rank: rank && t(`column.${rank}`),
    next: next && t("mastery.next", { rank: t(`column.${next}`), slots: slotsForRank(next, learnedAs, options) }),
    bonus: (hit || damage) && t("mastery.bonus", { hit: signed(hit), damage: signed(damage) }),
    origins: choosesOrigin && Object.fromEntries(ORIGINS.map((origin) => [origin, t(`mastery.origin.${origin}`)])),
  };
}

function weaponsView(actor: Actor, host: MasterySystem, careers: ClassAndLevel[], options: MasteryOptions) {
  const training = trainingOf(actor);
  const styles = styleLimit(training, careers, options);
  return {
    ...training,
    spent: t("mastery.spent", { ...weaponSlots(training, careers, options) }),
    rows: training.weapons.map((weapon) => weaponRow(weapon, careers, options)),
    suggestions: [...new Set(host.weapons(actor))].filter((name) => !trainingFor(name, training)),
    mayAddStyle: styles.used < styles.allowed,
    mayAllowStyles: game.user.isGM && !isFighter(careers),
    ranger: isRanger(careers),
    ambidexterity: t(isRanger(careers) ? "mastery.ambidextrousFree" : "mastery.ambidextrous", {
      slots: options.ambidexteritySlots,
    }),
    applied: host.applied,
    problems: trainingLimits(training, careers, options).filter(isBroken).map(limitNote).map(localize),
  };
}

function castingView(actor: Actor, careers: ClassAndLevel[], options: MasteryOptions) {
  const limit = castingSlots(profileOf(actor).castingSlots, careers, options);
  return { ...limit, problem: isBroken(limit) && localize(limitNote(limit)) };
}

/** Throws `InvalidData`. */
export function masteryView(actor: Actor, host: MasterySystem) {
  const options = masteryOptionsOf(actor);
  const careers = host.careers(actor);
  return {
    id: `unslotted-weapons-${actor.uuid}`,
    locked: !actor.isOwner,
    weapons: options.weaponMastery && weaponsView(actor, host, careers, options),
    casting: offersCasting(actor, options) && castingView(actor, careers, options),
  };
}
