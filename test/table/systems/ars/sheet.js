import { ARSDice } from "./dice.js";
import { openCard, restOvernight } from "./documents.js";

export const slotsOf = (actor) =>
  Object.entries(actor.system.memorizations).flatMap(([slotType, { memslots }]) =>
    Object.entries(memslots).flatMap(([slotLevel, slots]) =>
      Object.entries(slots).map(([slotIndex, slot]) => ({ ...slot, slotType, slotLevel, slotIndex })),
    ),
  );

export function clickSpell(actor, item, { slotType, slotLevel, slotIndex } = {}, event = undefined) {
  const context = { item, sourceActor: actor, sourceToken: actor.token, slotType, slotLevel, slotIndex, event };
  return item._chatRoll ? item._chatRoll(context) : openCard(context);
}

export const clickRest = (actor) => (actor.longRest ?? restOvernight).call(actor);

/** The real sheet's markup is unknown, so this one has no tabs and shares no class name with any release. */
export function defineSheet() {
  const { api, sheets } = foundry.applications;
  return class ARSCharacterSheet extends api.HandlebarsApplicationMixin(sheets.ActorSheetV2) {
    static DEFAULT_OPTIONS = {
      classes: ["ars-double"],
      position: { width: 480, height: "auto" },
      form: { submitOnChange: true },
      actions: {
        spell(event, { dataset }) {
          const slot = slotsOf(this.actor)[dataset.slot];
          return clickSpell(this.actor, slot.spellItem, slot, event);
        },
        save(_event, { dataset }) {
          new ARSDice(this.actor).makeSaveRoll(false, dataset.save);
        },
        attack(event, { dataset }) {
          return this.actor._makeAttackWithItem(event, this.actor.items.get(dataset.weapon));
        },
        rest() {
          return clickRest(this.actor);
        },
      },
    };

    static PARTS = { body: { template: "systems/ars/sheet.hbs" } };

    async _prepareContext() {
      const { actor } = this;
      const { abilities, armorClass, attributes, mods, saves } = actor.system;
      return {
        name: actor.name,
        classes: actor.classes.map((item) => `${item.name} ${actor.getClassLevel(item)}`).join(" / "),
        hp: attributes.hp,
        abilities,
        saves,
        combat: {
          AC: armorClass.normal,
          THAC0: attributes.thaco.value - mods.attack.value,
          Move: attributes.movement.current,
        },
        slots: slotsOf(actor),
        weapons: actor.items.filter(({ type }) => type === "weapon").map(({ id, name }) => ({ id, name })),
      };
    }
  };
}
