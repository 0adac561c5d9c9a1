import { compact, phrase, type Phrase } from "../../core/model/phrase";
import { MODULE } from "../../foundry/runtime";
import { hasMethod } from "../../foundry/wrap";
import { SHEETS } from "./sheet";
import { activityPaths } from "./system";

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

const ACTOR_DATA = [
  "classes",
  "spellcastingClasses",
  "system.isCreature",
  "system.abilities.con.save.value",
  "system.spells.spell1.level",
  "system.spells.spell1.type",
  ...["exhaustion", "hd.value", "hp.value", "hp.effectiveMax", "movement", "spell"].map(
    (path) => `system.attributes.${path}`,
  ),
];
const SPELL_DATA = ["activation.type", "activities", "classIdentifier", "level", "method", "prepared", "school"].map(
  (path) => `system.${path}`,
);

/** Reads a blank character that is never saved. */
function missingData(): string[] {
  const blank = { name: MODULE, type: "character", items: [{ name: MODULE, type: "spell" }] };
  const actor = new Actor.implementation(blank as Actor.CreateData);
  const lacks = (document: object) => (path: string) => foundry.utils.getProperty(document, path) === undefined;
  return [...ACTOR_DATA.filter(lacks(actor)), ...SPELL_DATA.filter(lacks(actor.items.contents[0] ?? {}))];
}

export function startUpProblems(): Phrase[] {
  const { version } = game.system;
  const missing = [...METHODS, ...activityPaths("consume")].filter((path) => !hasMethod(path)).concat(missingData());
  return compact([
    !version.startsWith("5.3.") && phrase("dnd5e.untested", { version }),
    missing.length > 0 && phrase("dnd5e.missing", { paths: missing.join(", ") }),
    game.modules.get("dnd5e-spellpoints")?.active && phrase("dnd5e.rival"),
  ]);
}
