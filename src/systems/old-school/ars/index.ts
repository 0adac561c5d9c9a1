import { phrase } from "../../../core/model/phrase";
import { reportError } from "../../../foundry/notify";
import { MODULE, runtime } from "../../../foundry/runtime";
import { valueAt } from "../../../foundry/untyped";
import { hasMethod, wrapMethod } from "../../../foundry/wrap";
import { missingPaths, oldSchoolAdapter } from "../adapter";
import { castSpell, ourSpell, postWithRoll } from "../cast";
import { changeOf, isNpc, movementShare } from "../data";
import { abilityPaths, ACTOR, ITEM, type OldSchoolSystem } from "../system";
import { openCard, postSpell, rollOf, type ArsItem, type CardContext } from "./cast";
import { classes, saveBonus, sheetLevelFor, spellReader, spells } from "./read";
import { longRest, refillSlots, watchPartyRests } from "./rest";
import { defendSave, type ArsDice } from "./saves";
import { castFlagOf, filledSlots, findSlot, slotUpdates, STORED_SLOTS } from "./slots";

const DICE = "game.ars.ARSDice.prototype";
const PATHS = {
  ...abilityPaths((ability) => `system.abilities.${ability}.value`),
  hp: "system.attributes.hp.value",
  maxHp: "system.attributes.hp.max",
  save: "system.saves.paralyzation.value",
};

/** Methods that a release of ARS may lack, keyed by the warning that the GM gets when one is missing. */
const OPTIONAL_METHODS = {
  noClick: `${ITEM}._chatRoll`,
  noRest: `${ACTOR}.longRest`,
  noSave: `${DICE}.makeSaveRollAsync`,
};

function onClick(this: Item, wrapped: (...args: unknown[]) => unknown, ...args: unknown[]) {
  const context = args[0] as CardContext | undefined;
  const actor = context?.sourceActor ?? this.actor;
  const isSpell = (this.type as string) === "spell" && !context?.unslotted;
  const spell = isSpell && actor && ourSpell(ars, actor, this);
  if (!spell) return wrapped(...args);
  const { ctrlKey, metaKey, detail = 1 } = context?.event ?? {};
  // The second click of a double click would cast again.
  return detail > 1 ? undefined : castSpell(ars, actor, this, spell, { dialog: !ctrlKey && !metaKey });
}

/** Catches a cast that bypassed `_chatRoll` as it marks its slot. The slot stays, and our dialog opens. */
function keepSlots(actor: Actor, changes: object): void {
  // A write that carries an entry of ours is spending the slot on purpose.
  if (!valueAt(changes, STORED_SLOTS) || valueAt(changes, `flags.${MODULE}`)) return;
  for (const slot of filledSlots(actor)) {
    const { item, cast } = slot;
    const path = `${STORED_SLOTS}.${castFlagOf(slot)}`;
    const spell = !cast && valueAt(changes, path) === true && ourSpell(ars, actor, item);
    if (!spell) continue;
    foundry.utils.setProperty(changes, path, false);
    // ARS's card is open already, so only ours is posted.
    castSpell({ ...ars, postSpell: postWithRoll }, actor, item, spell, {}).catch(reportError);
  }
}

const ars: OldSchoolSystem = {
  paths: ({ type }) => (/^(character|npc)$/.test(type) ? PATHS : undefined),
  typedFields: () => [],
  isNpc,
  classes,
  saveBonus,
  weaponType: () => "weapon",

  spellType: () => "spell",
  spells,
  spellReader,
  rollOf,
  rollButtonLevel: (actor, item: ArsItem) => (item._chatRoll ? sheetLevelFor(actor, item) : undefined),
  postSpell,
  slotUpdates,
  refillSlots,

  castFromSlot(actor, item) {
    const slot = findSlot(actor, item.id, false);
    return slot && openCard(actor, item, slot.place);
  },

  // An NPC's movement is free text.
  penaltyChanges: (actor, { attack, armour, movement }) => [
    ...changeOf(actor, "system.mods.attack.value", "add", -attack),
    ...changeOf(actor, "system.mods.ac.value", "add", -armour),
    ...changeOf(actor, isNpc(actor) ? "" : "system.attributes.movement.value", "multiply", movementShare(movement)),
  ],
};

export const arsAdapter = oldSchoolAdapter(ars, {
  serves: (id) => id === "ars",
  spellNotes: ["level", "school", "time", "formula"],
  loadSelfTest: async () => (await import("./self-test")).arsSelfTest,

  start() {
    Hooks.on("preUpdateActor", keepSlots);
    watchPartyRests();
    // ARS may finish its own set-up at any point before this.
    Hooks.once("ready", () => {
      wrapMethod(OPTIONAL_METHODS.noClick, onClick);
      wrapMethod(OPTIONAL_METHODS.noRest, longRest);
      wrapMethod(`${ACTOR}._makeAttackWithItem`, function (this: Actor, wrapped, ...args: unknown[]) {
        runtime.casters.recordAttack(this);
        return wrapped(...args);
      });
      if (!hasMethod(OPTIONAL_METHODS.noSave)) return;
      for (const [method, keyAt] of Object.entries({ makeSaveRollAsync: 0, makeSaveRoll: 1 })) {
        wrapMethod(`${DICE}.${method}`, function (this: ArsDice, wrapped, ...args: unknown[]) {
          return defendSave(this, String(args[keyAt]), () => wrapped(...args));
        });
      }
    });
  },

  startUpProblems: () => [
    ...Object.entries(OPTIONAL_METHODS).flatMap(([warning, method]) =>
      hasMethod(method) ? [] : [phrase(`oldSchool.ars.${warning}`)],
    ),
    ...missingPaths([...Object.values(PATHS), "system.memorizations"]),
  ],
});
