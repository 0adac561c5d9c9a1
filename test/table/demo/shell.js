/** The page around the windows: the table's switches, its actors, tokens, clock and combat tracker. */
import { ApplicationV2 } from "../client/apps/application.js";
import { HandlebarsApplicationMixin } from "../client/apps/handlebars-application.js";
import { isV14 } from "../client/stand-in.js";
import { importActor } from "./import-actor.js";
import { SettingsConfig } from "./settings-config.js";
import { actorsView, clockView, combatView, hudView, tokensView } from "./view.js";

const REDRAW_ON = ["Actor", "Item", "ActiveEffect", "Token", "Combat", "Combatant", "Setting"]
  .flatMap((type) => [`create${type}`, `update${type}`, `delete${type}`])
  .concat("controlToken", "refreshToken");

const Panel = HandlebarsApplicationMixin(ApplicationV2);
const FRAMELESS = { frame: false, positioned: false };

const selectedToken = () => canvas.tokens.controlled[0].document;

function setQuery(name, value) {
  const url = new URL(location);
  url.searchParams.set(name, value);
  if (name !== "theme") return location.assign(url);
  history.replaceState(null, "", url);
  for (const theme of ["light", "dark"]) document.body.classList.toggle(`theme-${theme}`, theme === value);
}

async function beginCombat() {
  const combatants = canvas.scene.tokens.map(({ id, actorId }) => ({ tokenId: id, actorId, sceneId: canvas.scene.id }));
  const combat = await Combat.create({ active: true, scene: canvas.scene.id, combatants });
  await combat.startCombat();
}

/** As on Foundry's token controls, "12" sets a bar, and "+5" or "-5" moves it. */
async function editBar(input) {
  const { actor } = selectedToken();
  const text = input.value.trim();
  if (Number.isNumeric(text))
    await actor.modifyTokenAttribute(input.dataset.attribute, Number(text), /^[+-]/.test(text));
}

const ON_CHANGE = {
  query: ({ name, value }) => setQuery(name, value),
  bar: editBar,
  secondBar: ({ value }) => selectedToken().update({ "bar2.attribute": value || null }),
  async file(input) {
    for (const file of [...input.files]) await importActor(file);
    input.value = "";
  },
};

class Shell extends Panel {
  static DEFAULT_OPTIONS = {
    id: "shell",
    tag: "main",
    window: FRAMELESS,
    actions: {
      openSheet: (event, { dataset }) => fromUuidSync(dataset.uuid).sheet.render(true),
      openSettings: () => new SettingsConfig().render({ force: true }),
      configureScene: () => canvas.scene.sheet.render(true),
      pickActor: () => document.getElementById("actor-file").click(),
      advanceTime: (event, { dataset }) => game.time.advance(Number(dataset.seconds)),
      beginCombat,
      nextTurn: () => game.combat.nextTurn(),
      nextRound: () => game.combat.nextRound(),
      endCombat: () => game.combat.endCombat(),
      toggleStatus: (event, { dataset }) => selectedToken().actor.toggleStatusEffect(dataset.statusId),
      selectToken(event, { dataset }) {
        const token = canvas.tokens.get(dataset.tokenId);
        if (token.controlled) token.actor.sheet.render(true);
        else token.control();
      },
    },
  };

  static PARTS = {
    directory: { template: "demo/templates/directory.hbs", scrollable: [".panels"] },
    board: { template: "demo/templates/board.hbs" },
  };

  async _prepareContext() {
    const query = new URLSearchParams(location.search);
    const offered = game.modules.get("unslotted")?.languages ?? [];
    const languages = { en: "English", ...Object.fromEntries(offered.map(({ lang, name }) => [lang, name])) };
    const choice = (name, label, choices, selected) => ({ name, label, choices, selected });
    return {
      isGM: game.user.isGM,
      switches: [
        choice("system", "System", this.options.systems, game.system.id),
        choice("generation", "Foundry", { 13: "Version 13", 14: "Version 14" }, game.release.generation),
        choice("user", "Playing as", { gm: "Gamemaster", player: "Player" }, game.user.isGM ? "gm" : "player"),
        choice("lang", "Language", languages, game.i18n.lang),
        choice("theme", "Theme", { dark: "Dark", light: "Light" }, query.get("theme") ?? "dark"),
      ],
      actors: actorsView(),
      clock: clockView(),
      combat: combatView(),
      tokens: tokensView(),
      hud: hudView(),
    };
  }

  async _onRender(context, options) {
    Hooks.callAll("renderActorDirectory", this, this.parts.directory, context, options);
  }

  async _onFirstRender() {
    this.element.addEventListener("change", ({ target }) => ON_CHANGE[target.dataset.change]?.(target));
  }
}

const modeSetting = () => (isV14() ? "messageMode" : "rollMode");

class ChatControls extends Panel {
  static DEFAULT_OPTIONS = {
    id: "chat-controls",
    window: FRAMELESS,
    actions: { setMode: (event, { dataset }) => game.settings.set("core", modeSetting(), dataset.mode) },
  };

  static PARTS = { modes: { template: "demo/templates/chat-controls.hbs" } };

  async _prepareContext() {
    const modes = isV14() ? CONFIG.ChatMessage.modes : CONFIG.Dice.rollModes;
    const current = game.settings.get("core", modeSetting());
    return { modes, current, label: modes[current].label };
  }
}

export async function drawShell(systems) {
  const shell = await new Shell({ systems }).render({ force: true });
  let isStale = false;
  const redraw = () => {
    // Several hooks in a row cause one redraw.
    if (isStale) return;
    isStale = true;
    queueMicrotask(() => {
      isStale = false;
      void shell.render();
    });
  };
  for (const hook of REDRAW_ON) Hooks.on(hook, redraw);

  const controls = await new ChatControls().render({ force: true });
  Hooks.on("clientSettingChanged", () => void controls.render());

  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    for (const file of [...event.dataTransfer.files]) await importActor(file);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    const windows = [...foundry.applications.instances.values()].filter((app) => app.hasFrame);
    for (const app of [...windows, ...Object.values(ui.windows)]) void app.close();
  });
}
