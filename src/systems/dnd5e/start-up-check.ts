import { compact, phrase, type Phrase } from "../../core/model/phrase";
import { inform, reportError } from "../../foundry/notify";
import { MODULE } from "../../foundry/runtime";
import { hasMethod } from "../../foundry/wrap";
import { SHEETS } from "./sheet";
import { activityPaths } from "./system";

declare global {
  interface SettingConfig {
    /** The release line, such as "6.2", that the GM was last told of. */
    "unslotted.dnd5eNoticed": string;
  }
}

/** The newest release line whose source this adapter was written from. */
const NEWEST_KNOWN = "6.1";

const ACTOR = "CONFIG.Actor.documentClass";
const ACTIVITY = "CONFIG.DND5E.activityTypes.utility.documentClass.prototype";
const DIALOG = "dnd5e.applications.activity.ActivityUsageDialog.prototype";

const METHODS = [
  `${ACTOR}.computeClassProgression`,
  ...["rollSavingThrow", "shortRest", "longRest"].map((name) => `${ACTOR}.prototype.${name}`),
  ...["refund", "getLinkedActivity", "_prepareUsageScaling"].map((name) => `${ACTIVITY}.${name}`),
  ...["_prepareScalingContext", "_shouldDisplay"].map((name) => `${DIALOG}.${name}`),
  ...SHEETS.map((name) => `dnd5e.applications.actor.${name}.TABS.push`),
  "CONFIG.ChatMessage.documentClass.prototype.getAssociatedActor",
  "CONFIG.DND5E.activityConsumptionTypes.spellSlots.consumptionLabels",
  "dnd5e.dataModels.activity.ConsumptionError",
];

/** dnd5e 6's name for the method that takes exhaustion off a roll, and 5.3's. Either will do. */
const ROLL_REDUCTION = ["addConditionRollReduction", "addRollExhaustion"].map((name) => `${ACTOR}.prototype.${name}`);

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

function missingParts(): string[] {
  const methods = [...METHODS, ...activityPaths("consume")].filter((path) => !hasMethod(path));
  return [...methods, ...(ROLL_REDUCTION.some(hasMethod) ? [] : ROLL_REDUCTION.slice(0, 1)), ...missingData()];
}

/** dnd5e is judged by what it has, whatever its version. */
export function startUpProblems(): Phrase[] {
  const missing = missingParts();
  return compact([
    missing.length > 0 && phrase("dnd5e.missing", { paths: missing.join(", ") }),
    game.modules.get("dnd5e-spellpoints")?.active && phrase("dnd5e.rival"),
  ]);
}

async function mentionNewerRelease(): Promise<void> {
  const { version } = game.system;
  const line = version.split(".", 2).join(".");
  const isNews = foundry.utils.isNewerVersion(line, NEWEST_KNOWN) && game.settings.get(MODULE, "dnd5eNoticed") !== line;
  if (!game.user.isGM || !isNews || missingParts().length > 0) return;
  inform(phrase("dnd5e.newer", { version }));
  await game.settings.set(MODULE, "dnd5eNoticed", line);
}

/** Tells the GM, once for each release line, of a newer dnd5e that seems to have all that is needed. */
export function watchForNewerRelease(): void {
  game.settings.register(MODULE, "dnd5eNoticed", { scope: "world", config: false, type: String, default: "" });
  Hooks.once("ready", () => void mentionNewerRelease().catch(reportError));
}
