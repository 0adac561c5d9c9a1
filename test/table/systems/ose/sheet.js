export const defineSheet = () =>
  class OseActorSheet extends foundry.appv1.sheets.ActorSheet {
    static get defaultOptions() {
      return foundry.utils.mergeObject(super.defaultOptions, {
        classes: ["ose", "sheet", "actor", "character"],
        template: "systems/ose/templates/sheet.hbs",
        width: 450,
        height: 530,
        resizable: true,
        tabs: [{ navSelector: ".sheet-tabs", contentSelector: ".sheet-body", initial: "attributes" }],
      });
    }

    getData() {
      const { actor } = this;
      const { system } = actor;
      const ofType = (type) => actor.items.filter((item) => item.type === type).map((item) => item.toObject());
      const spells = ofType("spell");
      const levels = [...new Set(spells.map((spell) => spell.system.lvl))].sort();
      const scores = system.scores ? ["str", "int", "wis", "dex", "con", "cha"] : [];
      return {
        name: actor.name,
        observer: actor.testUserPermission(game.user, "OBSERVER"),
        caster: system.spells.enabled,
        details: system.details,
        hp: system.hp,
        saves: system.saves,
        scores: scores.map((key) => ({ key, value: system.scores[key].value })),
        combat: { AC: system.ac.value, THAC0: system.thac0.value, Move: system.movement.base },
        weapons: ofType("weapon"),
        levels: levels.map((level) => ({
          level,
          ...system.spells.slots[level],
          spells: spells.filter((spell) => spell.system.lvl === level),
        })),
      };
    }

    activateListeners(html) {
      super.activateListeners(html);
      const itemAt = (event) => this.actor.items.get(event.currentTarget.closest(".item-entry").dataset.itemId);
      html.find(".item-rollable .item-image").click((event) => {
        const item = itemAt(event);
        const options = { skipDialog: event.ctrlKey };
        return item.type === "spell" ? item.spendSpell(options) : item.rollWeapon(options);
      });
      html.find(".item-show").click((event) => itemAt(event).show());
      html.find(".memorize input").change((event) => {
        const { dataset, value } = event.currentTarget;
        return itemAt(event).update({ [`system.${dataset.field === "cast" ? "cast" : "memorized"}`]: Number(value) });
      });
      html.find(".saving-throw a").click((event) => {
        this.actor.rollSave(event.currentTarget.closest("[data-save]").dataset.save, { event });
      });
      html.find(".item-reset").click(() => {
        const spells = this.actor.items.filter(({ type }) => type === "spell");
        const refilled = spells.map(({ id, system }) => ({ _id: id, "system.cast": system.memorized }));
        return this.actor.updateEmbeddedDocuments("Item", refilled);
      });
    }
  };
