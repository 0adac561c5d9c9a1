// Tidy 5e's API for tabs and injected content, and a sheet that draws what was registered as Tidy's do.
class Registration {
  constructor(properties) {
    Object.assign(this, properties);
  }
}

const registered = { character: { tabs: [], contents: [] }, npc: { tabs: [], contents: [] } };

const api = {
  models: {
    HandlebarsTab: class extends Registration {},
    HtmlTab: class extends Registration {},
    HtmlContent: class extends Registration {},
  },
  registerCharacterTab: (tab) => registered.character.tabs.push(tab),
  registerNpcTab: (tab) => registered.npc.tabs.push(tab),
  registerCharacterContent: (content) => registered.character.contents.push(content),
  registerNpcContent: (content) => registered.npc.contents.push(content),
};

const htmlOf = ({ html }, data) => (typeof html === "function" ? html(data) : html);

async function tabHtml(tab, context) {
  const data = (await tab.getData?.(context)) ?? context;
  return tab.path ? foundry.applications.handlebars.renderTemplate(tab.path, data) : htmlOf(tab, data);
}

const spellRow = ({ id }) => `<div data-item-id="${id}"><a class="item-name"></a></div>`;

const section = (slot) =>
  `<section data-tidy-section-key="${slot}"><div class="pips spell-pips"></div><div class="spell-slot-tracker">0 / 0</div></section>`;

const ownMarkup = (actor) => `
  <div data-tidy-sheet-part="name-header-row"></div>
  <ul class="skills"></ul>
  <div data-tab-contents-for="spellbook">
    ${Object.keys(actor.system.spells).map(section).join("")}
    ${actor.itemTypes.spell.map(spellRow).join("")}
  </div>`;

/** Its own markup is drawn once and kept. Registered tabs and content are replaced on every render. */
class Tidy5eSheet extends foundry.applications.sheets.ActorSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["tidy5e-sheet"] };

  async _prepareContext() {
    return { actor: this.actor, document: this.actor };
  }

  async _renderHTML(context) {
    const enabled = (list) => list.filter((part) => part.enabled?.(context) ?? true);
    const { tabs, contents } = registered[this.actor.type];
    const drawn = await Promise.all(enabled(tabs).map(async (tab) => ({ tab, html: await tabHtml(tab, context) })));
    return { context, tabs: drawn, contents: enabled(contents) };
  }

  _replaceHTML({ context, tabs, contents }, root, { isFirstRender }) {
    if (isFirstRender) root.innerHTML = ownMarkup(this.actor);
    for (const stale of root.querySelectorAll('[data-tidy-render-scheme="handlebars"]')) stale.remove();
    const params = { app: this, element: this.element, data: context, isFullRender: isFirstRender, nodes: [] };

    for (const { tab, html } of tabs) {
      const selector = `[data-tab-contents-for="${tab.tabId}"]`;
      if (!root.querySelector(selector)) root.insertAdjacentHTML("beforeend", `<div ${selector.slice(1, -1)}></div>`);
      const tabContentsElement = Object.assign(root.querySelector(selector), { innerHTML: html });
      tab.onRender?.({ ...params, tabContentsElement });
    }
    for (const content of contents) {
      const { selector, position } = content.injectParams ?? {};
      const html = `<div data-tidy-render-scheme="handlebars">${htmlOf(content, context)}</div>`;
      for (const anchor of selector ? root.querySelectorAll(selector) : []) anchor.insertAdjacentHTML(position, html);
      content.onRender?.(params);
    }
  }
}

Hooks.once("init", () => {
  const options = { types: Object.keys(registered), makeDefault: true };
  foundry.documents.collections.Actors.registerSheet("tidy5e-sheet", Tidy5eSheet, options);
});

Hooks.once("ready", () => Hooks.callAll("tidy5e-sheet.ready", api));
