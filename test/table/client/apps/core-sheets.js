/** The sheets that Foundry gives its own documents, with the frame and the tabs that a module can add to. */
import { isV14 } from "../stand-in.js";
import { HandlebarsApplicationMixin } from "./handlebars-application.js";
import { DocumentSheetConfig } from "./sheet-registry.js";
import { DocumentSheetV2 } from "./sheets.js";
import { TextEditor } from "./text-editor.js";

const SCENE_TABS = {
  13: ["basics", "grid", "lighting", "ambience"],
  14: ["basics", "grid", "levels", "visibility", "environment", "misc"],
};

const sceneTabs = () => SCENE_TABS[isV14() ? 14 : 13];

export class SceneConfig extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static DEFAULT_OPTIONS = {
    classes: ["scene-config"],
    window: { contentClasses: ["standard-form"], icon: "fa-solid fa-map" },
    position: { width: 600 },
    form: { closeOnSubmit: true },
  };

  static get PARTS() {
    return {
      tabs: { template: "templates/generic/tab-navigation.hbs" },
      ...Object.fromEntries(sceneTabs().map((id) => [id, { template: "templates/scene/config.hbs" }])),
      footer: { template: "templates/generic/form-footer.hbs" },
    };
  }

  static get TABS() {
    return { sheet: { tabs: sceneTabs().map((id) => ({ id, label: id.capitalize() })), initial: "basics" } };
  }

  async _preparePartContext(partId, context) {
    const buttons = [{ type: "submit", icon: "fa-solid fa-floppy-disk", label: "SETTINGS.Save" }];
    return { ...context, buttons, tab: context.tabs[partId] };
  }
}

export class JournalEntrySheet extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static DEFAULT_OPTIONS = {
    classes: ["journal-sheet", "journal-entry"],
    viewPermission: "OBSERVER",
    position: { width: 720, height: 640 },
  };

  static PARTS = { pages: { template: "templates/journal/pages.hbs", scrollable: [""] } };

  async _prepareContext({ pageId }) {
    const shown = this.document.pages.filter(({ id }) => !pageId || id === pageId).sort((a, b) => a.sort - b.sort);
    const enrich = async (page) => ({ page, html: await TextEditor.enrichHTML(page.text.content) });
    return { pages: await Promise.all(shown.map(enrich)) };
  }
}

export function registerCoreSheets() {
  DocumentSheetConfig.registerSheet({ documentName: "Scene" }, "core", SceneConfig);
  DocumentSheetConfig.registerSheet({ documentName: "JournalEntry" }, "core", JournalEntrySheet);
}
