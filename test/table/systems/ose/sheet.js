import { isRelease3 } from "./release.js";

const TEMPLATE = "systems/ose/templates/sheet.hbs";
const CLASSES = ["ose", "sheet", "actor", "character"];

function sheetContext(actor) {
  const { system } = actor;
  const ofType = (type) => actor.items.filter((item) => item.type === type).map((item) => item.toObject());
  const spells = ofType("spell");
  const levels = [...new Set(spells.map((spell) => spell.system.lvl))].sort();
  const scores = system.scores ? ["str", "int", "wis", "dex", "con", "cha"] : [];
  return {
    name: actor.name,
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

function tabsOf(actor) {
  const observed = ["attributes", actor.system.spells.enabled && "spells", "inventory"].filter(Boolean);
  const ids = [...(actor.testUserPermission(game.user, "OBSERVER") ? observed : []), "notes"];
  return ids.map((id) => ({ id, label: id.capitalize() }));
}

const itemAt = (actor, target) => actor.items.get(target.closest(".item-entry").dataset.itemId);

const saveCount = (actor, input) =>
  itemAt(actor, input).update({ [input.dataset.field === "cast" ? "system.cast" : "system.memorized"]: +input.value });

const actions = {
  rollItem(event, target) {
    const item = itemAt(this.actor, target);
    const options = { skipDialog: event.ctrlKey || event.metaKey };
    return item.type === "spell" ? item.spendSpell(options) : item.rollWeapon(options);
  },
  showItem(_event, target) {
    return itemAt(this.actor, target).show();
  },
  rollSave(event, target) {
    return this.actor.rollSave(target.closest("[data-save]").dataset.save, { event });
  },
  resetSpells() {
    const spells = this.actor.items.filter(({ type }) => type === "spell");
    const refilled = spells.map(({ id, system }) => ({ _id: id, "system.cast": system.memorized }));
    return this.actor.updateEmbeddedDocuments("Item", refilled);
  },
};

const sheetOfRelease3 = ({ api, sheets } = foundry.applications) =>
  class OseActorSheet extends api.HandlebarsApplicationMixin(sheets.ActorSheetV2) {
    static DEFAULT_OPTIONS = {
      classes: [...CLASSES, "themed", "theme-light"],
      position: { width: 450, height: 558 },
      form: { submitOnChange: true },
      window: { resizable: true },
      actions,
    };

    static PARTS = { sheet: { root: true, template: TEMPLATE } };

    static TABS = { primary: { tabs: [], initial: "attributes" } };

    /** A tab that is not OSE's own gives way to the first at every render. */
    _getTabsConfig(group) {
      const tabs = tabsOf(this.actor);
      if (!tabs.some(({ id }) => id === this.tabGroups[group])) this.tabGroups[group] = tabs[0].id;
      return { tabs };
    }

    async _prepareContext(options) {
      return { ...(await super._prepareContext(options)), ...sheetContext(this.actor) };
    }

    _onChangeForm(formConfig, event) {
      if (event.target.closest(".memorize")) return saveCount(this.actor, event.target);
      return super._onChangeForm(formConfig, event);
    }
  };

const sheetOfRelease2 = () =>
  class OseActorSheet extends foundry.appv1.sheets.ActorSheet {
    static get defaultOptions() {
      return foundry.utils.mergeObject(super.defaultOptions, {
        classes: CLASSES,
        template: TEMPLATE,
        width: 450,
        height: 530,
        resizable: true,
        tabs: [{ navSelector: ".sheet-tabs", contentSelector: ".sheet-body", initial: "attributes" }],
      });
    }

    getData() {
      const tabs = Object.fromEntries(tabsOf(this.actor).map((tab) => [tab.id, tab]));
      return { ...sheetContext(this.actor), tabs, ownForm: true };
    }

    activateListeners(html) {
      super.activateListeners(html);
      for (const [name, action] of Object.entries(actions))
        html.find(`[data-action=${name}]`).click((event) => action.call(this, event, event.currentTarget));
      html.find(".memorize input").change((event) => saveCount(this.actor, event.currentTarget));
    }
  };

export const defineSheet = () => (isRelease3() ? sheetOfRelease3() : sheetOfRelease2());
