import { hasMethod } from "../../foundry/wrap";
import { note, present, type Note } from "../../rules/note";
import { consumePaths } from "./consume";
import { SHEETS } from "./sheet";

const ACTOR = "CONFIG.Actor.documentClass";
const ACTIVITY = "CONFIG.DND5E.activityTypes.utility.documentClass.prototype";
const DIALOG = "dnd5e.applications.activity.ActivityUsageDialog.prototype";

const METHODS = [
  `${ACTOR}.computeClassProgression`,
  ...["addRollExhaustion", "rollSavingThrow", "shortRest", "longRest"].map((name) => `${ACTOR}.prototype.${name}`),
  ...["refund", "getLinkedActivity", "_prepareUsageScaling"].map((name) => `${ACTIVITY}.${name}`),
  ...["_prepareScalingContext", "_shouldDisplay"].map((name) => `${DIALOG}.${name}`),
  ...SHEETS.map((name) => `dnd5e.applications.actor.${name}.TABS.push`),
  "CONFIG.ChatMessage.documentClass.prototype.getAssociatedActor",
  "CONFIG.DND5E.activityConsumptionTypes.spellSlots.consumptionLabels",
  "dnd5e.dataModels.activity.ConsumptionError",
];

export function check(): Note[] {
  const { version } = game.system;
  const missing = [...METHODS, ...consumePaths()].filter((path) => !hasMethod(path));
  return present([
    !version.startsWith("5.3.") && note("dnd5e.untested", { version }),
    missing.length > 0 && note("dnd5e.missing", { paths: missing.join(", ") }),
    game.modules.get("dnd5e-spellpoints")?.active && note("dnd5e.rival"),
  ]);
}
