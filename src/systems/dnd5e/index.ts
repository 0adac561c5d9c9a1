import type { SystemHost } from "../adapter";
import { listenToCards } from "./card";
import { check } from "./start-up-check";
import { listenToD20Rolls } from "./d20-rolls";
import { listenToDamage } from "./damage";
import { startImport } from "../../features/importer/start";
import { addWeaponMastery } from "./mastery";
import { guardAgainstOldCopies } from "./advancement-and-polymorph";
import { addPointsType } from "./consumption-type";
import { readBook, readCreature } from "./read";
import { listenToRests } from "./rest";
import { extendSheets } from "./sheet";
import { asFifth } from "./system";
import { extendTidy } from "./tidy";
import { loadActs, wrapUses } from "./uses";

export const dnd5eHost: SystemHost = {
  edition: "5e",
  listsSpells: false,
  spellNotes: [],
  serves: (systemId) => systemId === "dnd5e",
  round: () => CONFIG.time.roundTime,
  spellItem: (actor, spellId) => actor.items.get(spellId),
  rest: (actor, kind) => asFifth(actor)[`${kind}Rest`]({ dialog: false }),
  check,
  readBook,
  readCreature,
  acts: loadActs,
  trial: async () => (await import("./self-test")).dnd5eTrial,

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
