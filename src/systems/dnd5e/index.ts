import { startImport } from "../../features/importer/start";
import type { SystemAdapter } from "../adapter";
import { actorCostUpdates, penaltyChanges, rollSave } from "./actor-updates";
import { guardAgainstOldCopies } from "./advancement-and-polymorph";
import { listenToDamage } from "./boosts";
import { listenToCards, listenToUndo } from "./card";
import { listenToConsumption } from "./consume";
import { addPointsType } from "./consumption-type";
import { listenToD20Rolls, listenToDefence } from "./defence";
import { listenToUses } from "./dialog";
import { addWeaponMastery } from "./mastery";
import { readBook, readCreature } from "./read";
import { listenToRests } from "./rest";
import { extendSheets } from "./sheet";
import { relabelSlotTargets } from "./slot-labels";
import { startUpProblems } from "./start-up-check";
import { asActor5e } from "./system";
import { extendTidy } from "./tidy";
import { cast } from "./use-spell";

export const dnd5eAdapter: SystemAdapter = {
  edition: "5e",
  listsSpells: false,
  spellNotes: [],
  serves: (systemId) => systemId === "dnd5e",
  round: () => CONFIG.time.roundTime,
  spellItem: (actor, spellId) => actor.items.get(spellId),
  rest: (actor, kind) => asActor5e(actor)[`${kind}Rest`]({ dialog: false }),
  startUpProblems,
  readBook,
  readCreature,
  cast,
  rollSave,
  actorCostUpdates,
  penaltyChanges,
  loadSelfTest: async () => (await import("./self-test")).dnd5eSelfTest,

  start() {
    addPointsType();
    relabelSlotTargets();
    listenToUses();
    listenToConsumption();
    listenToDefence();
    listenToUndo();
    listenToCards();
    listenToDamage();
    listenToD20Rolls();
    listenToRests();
    guardAgainstOldCopies();
    addWeaponMastery();
    extendSheets();
    extendTidy();
    startImport();
  },
};
