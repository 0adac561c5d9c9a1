import { startImport } from "../../features/importer/start";
import { runtime } from "../../foundry/runtime";
import { startParts } from "../../foundry/start-up";
import type { SystemAdapter } from "../adapter";
import { actorCostUpdates } from "./actor-updates";
import { guardAgainstOldCopies, ledgerHolder } from "./advancement-and-polymorph";
import { listenToDamage } from "./boosts";
import { listenToCards } from "./card";
import { listenToConsumption } from "./consume";
import { addConsumptionTypes } from "./consumption-types";
import { readCreature } from "./creature";
import { listenToDefence } from "./defence";
import { listenToUses } from "./dialog";
import { penaliseFlatAttacks, penaltyChanges } from "./fatigue";
import { extendHuds } from "./huds";
import { chargeManualEdits } from "./manual-edits";
import { addWeaponMastery } from "./mastery";
import { listenToRests, rest } from "./rest";
import { rollSave } from "./saves";
import { extendSheets } from "./sheet";
import { readBook, spellFormula } from "./spells";
import { startUpProblems, watchForNewerRelease } from "./start-up-check";
import { extendTidy } from "./tidy";
import { prepareForUndo, undo } from "./undo";
import { cast, release } from "./use-spell";

function listenToAttacks(): void {
  Hooks.on("dnd5e.rollAttack", (_rolls, { subject }) => {
    if (subject?.actor) runtime.casters.recordAttack(subject.actor);
  });
}

export const dnd5eAdapter: SystemAdapter = {
  edition: "5e",
  listsSpells: false,
  claimsRolls: true,
  spellNotes: [],
  serves: (systemId) => systemId === "dnd5e",
  round: () => CONFIG.time.roundTime,
  spellItem: (actor, spellId) => actor.items.get(spellId),
  startUpProblems,
  readBook,
  readCreature,
  spellFormula,
  ledgerHolder,
  cast,
  release,
  undo,
  rest,
  rollSave,
  actorCostUpdates,
  penaltyChanges,
  loadSelfTest: async () => (await import("./self-test")).dnd5eSelfTest,

  start: () =>
    startParts({
      addConsumptionTypes,
      listenToUses,
      listenToConsumption,
      prepareForUndo,
      chargeManualEdits,
      listenToCards,
      listenToDamage,
      listenToDefence,
      listenToAttacks,
      penaliseFlatAttacks,
      listenToRests,
      guardAgainstOldCopies,
      addWeaponMastery,
      extendSheets,
      extendTidy,
      extendHuds,
      watchForNewerRelease,
      startImport,
    }),
};
