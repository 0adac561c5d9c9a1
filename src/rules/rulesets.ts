import { dmgPoints } from "./dmg-points";
import { mana } from "./mana";
import { manaCheck } from "./mana-check";
import type { Ruleset } from "./ruleset";
import { spellPoints } from "./spell-points";

export const RULESETS: readonly Ruleset[] = [manaCheck, mana, spellPoints, dmgPoints];
