import type { SystemHost } from "../../foundry/system-host";
import { listenToCards } from "./card";
import { check } from "./check";
import { listenToD20Rolls } from "./d20-rolls";
import { listenToDamage } from "./damage";
import { startImport } from "./import/start";
import { addWeaponMastery } from "./mastery";
import { guardAgainstOldCopies } from "./old-copies";
import { addPointsType } from "./points-type";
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
  trial: async () => (await import("./trial")).dnd5eTrial,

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
