import type { SystemAdapter } from "../adapter";
import { listenToCards } from "./card";
import { startUpProblems } from "./start-up-check";
import { listenToD20Rolls } from "./d20-rolls";
import { listenToDamage } from "./damage";
import { startImport } from "../../features/importer/start";
import { addWeaponMastery } from "./mastery";
import { guardAgainstOldCopies } from "./advancement-and-polymorph";
import { addPointsType } from "./consumption-type";
import { readBook, readCreature } from "./read";
import { listenToRests } from "./rest";
import { extendSheets } from "./sheet";
import { asActor5e } from "./system";
import { extendTidy } from "./tidy";
import { loadActs, wrapUses } from "./uses";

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
  acts: loadActs,
  loadSelfTest: async () => (await import("./self-test")).dnd5eSelfTest,

  start() {
    addPointsType();
    wrapUses();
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
