/**
 * ARS's current source could not be read. These are the features that older releases had, or that other modules use,
 * and that a release may lack. The world setting `ars.without` lists the ones that this table goes without.
 *
 * - `chatRoll`: a click on a spell goes through `Item#_chatRoll`.
 * - `storedSlots`: memorised spells are stored at `system.spellInfo.memorization`, with a `cast` flag.
 * - `longRest`: resting goes through `Actor#longRest`.
 * - `dice`: saves go through `game.ars.ARSDice`.
 */
export const has = (feature) => !game.settings.get("ars", "without").includes(feature);

/** The second path stands for wherever a later release may have moved the slots. */
export const slotsPath = () => (has("storedSlots") ? "system.spellInfo.memorization" : "system.unknownSlotStore");

export const storedSlots = (actor) => structuredClone(foundry.utils.getProperty(actor, slotsPath()) ?? {});
