import { runtime } from "../../foundry/runtime";
import type { CastRequest, SystemHost } from "../../foundry/system-host";
import { report } from "../../foundry/words";
import type { Receipt } from "../../play/card";
import { CALLED_OFF, type Declined } from "../../play/desk";
import { penaltyChanges, rollSave, tollUpdates } from "./body";
import { listenToDamage } from "./boosts";
import { listenToCards } from "./card";
import { check } from "./check";
import { listenToConsumption } from "./consume";
import { addPointsType, relabelSlotTargets } from "./consumption-types";
import { listenToD20Rolls } from "./d20-rolls";
import { listenToUses } from "./dialog";
import { addWeaponMastery } from "./mastery";
import { startImport } from "./import/start";
import { guardAgainstOldCopies } from "./old-copies";
import { castingActivity, readBook, readCreature, readSpell } from "./read";
import { listenToRests } from "./rest";
import { extendSheets } from "./sheet";
import { asFifth } from "./system";
import { extendTidy } from "./tidy";
import type { Usage } from "./types";

async function cast(document: Actor, spellId: string, { choices, dialog = true }: CastRequest) {
  const actor = asFifth(document);
  const item = actor.items.get(spellId);
  if (!item) return undefined;
  let result: Receipt | Declined | undefined;
  const usage: Usage = { unslotted: { choices, onResult: (given) => (result = given) } };

  const { level = item.system.level } = choices ?? {};
  if (level !== item.system.level) usage.spell = { slot: `spell${level}` };
  // dnd5e would take a level that has no slot for the spell's own, so the rules are left to refuse it.
  if (usage.spell && !(item.system.level > 0 && actor.system.spells[`spell${level}`])) {
    return report(await runtime.play.cast(actor, readSpell(item), choices));
  }
  const used = await (castingActivity(item) ?? item).use(usage, { configure: dialog });
  return result ?? (used ? undefined : CALLED_OFF);
}

export const dnd5eHost: SystemHost = {
  edition: "5e",
  listsSpells: false,
  spellNotes: [],
  serves: (systemId) => systemId === "dnd5e",
  round: () => CONFIG.time.roundTime,
  spellItem: (actor, spellId) => actor.items.get(spellId),
  rest: (actor, kind) => asFifth(actor)[`${kind}Rest`]({ dialog: false }),
  cast,
  check,
  penaltyChanges,
  readBook,
  readCreature,
  rollSave,
  tollUpdates,
  trial: async () => (await import("./trial")).dnd5eTrial,

  start() {
    addPointsType();
    relabelSlotTargets();
    listenToUses();
    listenToConsumption();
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
