import type { Ruleset } from "../model/ruleset";
import { dmgPoints } from "./dmg-points";
import { free } from "./free";
import { mana } from "./mana";
import { manaCheck } from "./mana-check";
import { slots } from "./slots";
import { spellPoints } from "./spell-points";

export const RULESETS: readonly Ruleset[] = [manaCheck, mana, spellPoints, dmgPoints, free, slots];

/** What the world, a class or an actor can be set to. */
export const RULESET_CHOICES = RULESETS.map(({ id }) => id) as [string, ...string[]];
