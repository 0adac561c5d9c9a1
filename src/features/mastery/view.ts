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
  classesFor,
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
import { masteryOptionsOf, offersCasting, trainingOf, type MasterySystem } from "./bonuses";

export const limitPhrase = ({ code, used, allowed }: Limit): Phrase =>
  phrase(`mastery.limit.${code}`, { used, allowed });

function weaponRow(weapon: WeaponTraining, classes: ClassAndLevel[], options: MasteryOptions) {
  const rank = rankOf(weapon, classes, options);
  const next = RANKS[rank ? RANKS.indexOf(rank) + 1 : 0];
  const learnedAs = classesFor(classes, weapon.origin !== "current");
  const { hit, damage } = bonusOf(weapon, classes, options);
  const choosesOrigin = weapon.origin !== "current" || classes.some(({ former }) => former);
  return {
    ...weapon,
    rank: rank && t(`column.${rank}`),
    next: next && t("mastery.next", { rank: t(`column.${next}`), count: slotsForRank(next, learnedAs, options) }),
    bonus: (hit || damage) && t("mastery.bonus", { hit: signed(hit), damage: signed(damage) }),
    origins: choosesOrigin && Object.fromEntries(ORIGINS.map((origin) => [origin, t(`mastery.origin.${origin}`)])),
  };
}

function weaponsView(actor: Actor, system: MasterySystem, classes: ClassAndLevel[], options: MasteryOptions) {
  const training = trainingOf(actor);
  const items = [...new Set(system.weapons(actor))];
  const styles = styleLimit(training, classes, options);
  return {
    ...training,
    spent: t("mastery.spent", { ...weaponSlots(training, classes, options) }),
    rows: training.weapons.map((weapon) => ({
      ...weaponRow(weapon, classes, options),
      items: items
        .filter((name) => trainingFor(name, training) === weapon)
        .map((name) => ({ name, removable: actor.isOwner && weapon.also?.includes(name) })),
    })),
    untrained: items.filter((name) => !trainingFor(name, training)),
    mayAddStyle: styles.used < styles.allowed,
    mayAllowStyles: game.user.isGM && !isFighter(classes),
    ranger: isRanger(classes),
    ambidexterity: t(isRanger(classes) ? "mastery.ambidextrousFree" : "mastery.ambidextrous", {
      count: options.ambidexteritySlots,
    }),
    applied: system.applied,
    problems: trainingLimits(training, classes, options).filter(isBroken).map(limitPhrase).map(localize),
  };
}

function castingView(actor: Actor, classes: ClassAndLevel[], options: MasteryOptions) {
  const limit = castingSlots(profileOf(actor).castingSlots, classes, options);
  return { ...limit, problem: isBroken(limit) && localize(limitPhrase(limit)) };
}

/** Throws `InvalidData`. */
export function masteryView(actor: Actor, system: MasterySystem) {
  const options = masteryOptionsOf(actor);
  const classes = system.classes(actor);
  return {
    id: `unslotted-weapons-${actor.uuid}`,
    locked: !actor.isOwner,
    weapons: options.weaponMastery && weaponsView(actor, system, classes, options),
    casting: offersCasting(actor) && castingView(actor, classes, options),
  };
}
