import { templatePath } from "../utils.js";
import { AdvancementManager } from "./advancement-manager.js";
import { sheetContext } from "./sheet-context.js";

const { api, sheets } = foundry.applications;

const tabPart = (name) => ({
  template: templatePath(`sheet-${name}`),
  templates: [templatePath("sheet-item")],
  container: { classes: ["tab-body"], id: "tabs" },
  scrollable: [""],
});

const newParts = (sidebar) => ({
  header: { template: templatePath("sheet-header") },
  sidebar: { template: templatePath(sidebar), container: { classes: ["main-content"], id: "main" } },
  details: tabPart("details"),
  features: tabPart("features"),
  spells: tabPart("spells"),
  effects: tabPart("effects"),
  tabs: { template: templatePath("sheet-tabs") },
});

const newTabs = () => [
  { tab: "details", label: "DND5E.Details", icon: "fa-solid fa-gear" },
  { tab: "features", label: "DND5E.Features", icon: "fa-solid fa-list" },
  { tab: "spells", label: "DND5E.Spells", icon: "fa-solid fa-book" },
  { tab: "effects", label: "DND5E.Effects", icon: "fa-solid fa-bolt" },
];

const itemAt = (sheet, target) => sheet.actor.items.get(target.closest("[data-item-id]").dataset.itemId);

export class BaseActorSheet extends api.HandlebarsApplicationMixin(sheets.ActorSheetV2) {
  static DEFAULT_OPTIONS = {
    classes: ["dnd5e2", "actor", "vertical-tabs"],
    position: { width: 760, height: 680 },
    window: { resizable: true },
    form: { submitOnChange: true },
    actions: {
      use(event, target) {
        return itemAt(this, target).use({ event }, { options: { sheet: this } });
      },
      prepare(event, target) {
        const spell = itemAt(this, target);
        return spell.update({ "system.prepared": 1 - spell.system.prepared });
      },
      rest(event, { dataset }) {
        return this.actor[`${dataset.type}Rest`]();
      },
      roll(event, { dataset }) {
        return this.actor.rollSavingThrow({ event, ability: dataset.ability });
      },
      levelUp() {
        return AdvancementManager.forLevelChange(this.actor, this.actor.itemTypes.class[0].id, 1).complete();
      },
      togglePip(event, pip) {
        const { prop } = pip.parentElement.dataset;
        const n = Number(pip.dataset.n);
        return this.actor.update({ [prop]: foundry.utils.getProperty(this.actor, prop) === n ? n - 1 : n });
      },
    },
  };

  static LIMITED_PARTS = { header: { template: templatePath("sheet-header") } };

  tabGroups = { primary: "spells" };

  get title() {
    return this.actor.name;
  }

  /** Unlike core's, `TABS` is an array, and a tab may have a condition. */
  _getTabs() {
    const shown = this.constructor.TABS.filter(({ condition }) => condition?.(this.actor) ?? true);
    const describe = ({ tab, label, icon }) => {
      const active = this.tabGroups.primary === tab;
      return [tab, { id: tab, group: "primary", label, icon, active, cssClass: active ? "active" : "" }];
    };
    return Object.fromEntries(shown.map(describe));
  }

  _configureRenderParts(options) {
    if (this.actor.limited) return foundry.utils.deepClone(this.constructor.LIMITED_PARTS);
    const parts = super._configureRenderParts(options);
    const tabs = this._getTabs();
    for (const { tab } of this.constructor.TABS) if (!tabs[tab]) delete parts[tab];
    return parts;
  }

  async _prepareContext() {
    return { ...sheetContext(this.actor), owner: this.actor.isOwner, tabs: this._getTabs() };
  }

  async _preparePartContext(partId, shared, options) {
    const context = { ...(await super._preparePartContext(partId, shared, options)), tab: shared.tabs[partId] };
    Hooks.callAll("dnd5e.prepareSheetContext", this, partId, context, options);
    return context;
  }

  /** Parts move into their containers now and never again, so one that appears later lands outside. */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    const onOpen = (row) => {
      ui.context.menuItems = [];
      Hooks.callAll("dnd5e.getItemContextOptions", itemAt(this, row), ui.context.menuItems);
    };
    new foundry.applications.ux.ContextMenu(this.element, "[data-item-id]", [], { onOpen, jQuery: false });
    const containers = {};
    for (const [id, { container }] of Object.entries(this.constructor.PARTS)) {
      const part = container && this.element.querySelector(`[data-application-part="${id}"]`);
      if (!part) continue;
      if (!containers[container.id]) part.before((containers[container.id] = newBox(container.classes, container.id)));
      containers[container.id].append(part);
    }
    if (!containers.main) return;
    const body = newBox(["sheet-body"]);
    containers.main.before(body);
    body.append(containers.main);
    containers.main.append(containers.tabs);
  }

  /** Pips are added by script on every render, whichever parts were drawn. */
  async _onRender(context, options) {
    await super._onRender(context, options);
    for (const { key, level, method, slot } of Object.values(context.spellbook)) {
      const header =
        slot &&
        this.element.querySelector(`.items-section[data-level="${level}"][data-method="${method}"] .items-header`);
      if (!header) continue;
      const pips = Array.from({ length: Math.max(slot.max ?? 0, slot.value) }, (_, index) => {
        const filled = index < slot.value ? " filled" : "";
        return `<button type="button" class="pip${filled}" data-n="${index + 1}" data-action="togglePip" aria-label="Slot ${index + 1}"></button>`;
      });
      header.insertAdjacentHTML(
        "afterend",
        `<div class="pips" data-prop="system.spells.${key}.value">${pips.join("")}</div>`,
      );
    }
  }
}

function newBox(classes, id) {
  const box = document.createElement("div");
  box.classList.add(...classes);
  if (id) box.dataset.containerId = id;
  return box;
}

export class CharacterActorSheet extends BaseActorSheet {
  static DEFAULT_OPTIONS = { classes: ["character"] };
  static PARTS = newParts("sheet-sidebar");
  static TABS = newTabs();
}

export class NPCActorSheet extends BaseActorSheet {
  static DEFAULT_OPTIONS = { classes: ["npc"] };
  static PARTS = newParts("sheet-npc-sidebar");
  static TABS = newTabs();
}
