import { SLOTS } from "../model/house-rules";
import type { Ruleset } from "../model/ruleset";
import { dmgPoints } from "./dmg-points";
import { mana } from "./mana";
import { manaCheck } from "./mana-check";
import { spellPoints } from "./spell-points";

export const RULESETS: readonly Ruleset[] = [manaCheck, mana, spellPoints, dmgPoints];

/** What the world, a class or an actor can be set to. */
export const RULESET_CHOICES = RULESETS.map(({ id }) => id).concat(SLOTS) as [string, ...string[]];
