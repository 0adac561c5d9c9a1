import bloodForSlots from "../../../presets/blood-for-slots.json";
import burnoutDie from "../../../presets/burnout-die.json";
import channelling from "../../../presets/channelling.json";
import defiling from "../../../presets/defiling.json";
import gentleMana from "../../../presets/gentle-mana.json";
import halfBackEachNight from "../../../presets/half-back-each-night.json";
import hitDiceForSlots from "../../../presets/hit-dice-for-slots.json";
import manaByTheHour from "../../../presets/mana-by-the-hour.json";
import oneSorceryPool from "../../../presets/one-sorcery-pool.json";
import overcasting from "../../../presets/overcasting.json";
import psiPoints from "../../../presets/psi-points.json";
import recharge from "../../../presets/recharge.json";
import rollToCast from "../../../presets/roll-to-cast.json";
import shortRestPoints from "../../../presets/short-rest-points.json";
import tiringPool from "../../../presets/tiring-pool.json";
import warlockPoints from "../../../presets/warlock-points.json";
import wildMagicZones from "../../../presets/wild-magic-zones.json";
import type { Edition } from "../../core/model/creature";
import { defaultRuleset, type HouseRules } from "../../core/model/house-rules";
import { readRulesData } from "../rules-editor/file";

/** A house-rules file that comes with the module. Its name, summary and note are under `preset.<id>` in the language file. */
export interface Preset {
  id: string;
  editions: readonly Edition[];
  /** Read like any file that a GM imports. */
  file: { source?: string } & Record<string, unknown>;
}

const BOTH = ["5e", "adnd"] as const;

export const PRESETS: readonly Preset[] = [
  { id: "one-sorcery-pool", editions: ["5e"], file: oneSorceryPool },
  { id: "short-rest-points", editions: ["5e"], file: shortRestPoints },
  { id: "half-back-each-night", editions: BOTH, file: halfBackEachNight },
  { id: "warlock-points", editions: ["5e"], file: warlockPoints },
  { id: "psi-points", editions: BOTH, file: psiPoints },
  { id: "tiring-pool", editions: BOTH, file: tiringPool },
  { id: "channelling", editions: ["adnd"], file: channelling },
  { id: "mana-by-the-hour", editions: ["5e"], file: manaByTheHour },
  { id: "blood-for-slots", editions: BOTH, file: bloodForSlots },
  { id: "hit-dice-for-slots", editions: ["5e"], file: hitDiceForSlots },
  { id: "overcasting", editions: ["5e"], file: overcasting },
  { id: "roll-to-cast", editions: BOTH, file: rollToCast },
  { id: "burnout-die", editions: BOTH, file: burnoutDie },
  { id: "recharge", editions: BOTH, file: recharge },
  { id: "defiling", editions: ["5e"], file: defiling },
  { id: "wild-magic-zones", editions: BOTH, file: wildMagicZones },
  { id: "gentle-mana", editions: ["5e"], file: gentleMana },
];

export const rulesOf = ({ file }: Preset, edition: Edition): HouseRules =>
  readRulesData(file, { edition, ruleset: defaultRuleset(edition) });
