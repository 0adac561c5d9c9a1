/** A system that the module has never heard of. It has AD&D-style data, and no slots, rests or casting of its own. */
const { HandlebarsApplicationMixin } = foundry.applications.api;

class PlainActorSheet extends HandlebarsApplicationMixin(foundry.applications.sheets.ActorSheetV2) {
  static DEFAULT_OPTIONS = {
    classes: ["plain-sheet"],
    position: { width: 560 },
    window: { icon: "fa-solid fa-user", resizable: true },
    form: { submitOnChange: true },
    actions: { togglePrepared: PlainActorSheet.#togglePrepared },
  };

  static PARTS = { sheet: { template: "systems/plain/sheet.hbs", scrollable: [""] } };

  static async #togglePrepared(event, target) {
    const spell = this.actor.items.get(target.closest("[data-item-id]").dataset.itemId);
    await spell.update({ "system.prepared": !spell.system.prepared });
  }

  async _prepareContext(options) {
    return {
      ...(await super._prepareContext(options)),
      system: this.actor.system,
      classes: { wizard: "Wizard", priest: "Priest", fighter: "Fighter" },
      spells: this.actor.itemTypes.spell.toSorted((a, b) => a.system.level - b.system.level),
    };
  }
}

Hooks.once("init", () => {
  CONFIG.time.roundTime = 60;
  foundry.documents.collections.Actors.registerSheet("plain", PlainActorSheet, { makeDefault: true });
});
