/** The ways into the GM's windows. Each is fetched when it is first opened, so that players never load them. */
import { phrase } from "../core/model/phrase";
import { escaped, t } from "../foundry/i18n";
import { inform, reportError, warn } from "../foundry/notify";
import { confirm } from "../foundry/prompts";
import { MODULE } from "../foundry/runtime";
import { removeAllStatuses } from "../foundry/statuses";
import { watchHandout } from "./handout/page";
import { loadOrReport } from "./lazy";
import { addPlaceSwitches } from "./scene-rules";

type WindowClass = new () => { render(options: { force: true }): Promise<unknown> };

const open = async (load: () => Promise<WindowClass>) => new (await loadOrReport(load))().render({ force: true });

/** Adds a GM's button to the module's settings. Its words are under `settings.<key>`. */
function addMenu(key: string, icon: string, onClick: () => Promise<unknown>): void {
  // Foundry wants an application's class, and renders a new one at each click.
  class Opener extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      if (game.user.isGM) await onClick();
      else warn(t("refusal.gmOnly"));
      return this;
    }
  }
  const words = `UNSLOTTED.settings.${key}`;
  game.settings.registerMenu(MODULE, key, {
    name: `${words}.name`,
    label: `${words}.label`,
    hint: `${words}.hint`,
    icon,
    type: Opener,
    restricted: true,
  });
}

export const lazyMenu = (key: string, icon: string, load: () => Promise<WindowClass>): void =>
  addMenu(key, icon, () => open(load));

const editorOf = async (actor?: Actor) =>
  (await loadOrReport(() => import("./rules-editor/editor"))).RulesEditor.for(actor);

export const openFirstRun = () => open(async () => (await import("./setup/first-run")).FirstRun);
export const openParty = () => open(async () => (await import("./party/party-window")).PartyWindow);
export const openActorRules = async (actor?: Actor) => (await editorOf(actor)).render({ force: true });
export const openHouseRules = () => openActorRules();

async function openLab(): Promise<unknown> {
  const lab = await loadOrReport(() => import("./lab"));
  return lab.openLab(undefined, async (rules) => (await editorOf()).propose(rules));
}

async function prepareToUninstall(): Promise<void> {
  const words = (part: string) => phrase(`uninstall.${part}`);
  if (!(await confirm(words("title"), [words("text"), words("kept")], words("yes")))) return;
  inform(t("uninstall.done", { count: await removeAllStatuses() }));
}

/** The GM's shortest way to the party window. */
function addPartyButton(directory: HTMLElement): void {
  if (!game.user.isGM || directory.querySelector(".unslotted-party-button")) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "unslotted-party-button",
  });
  button.innerHTML = `<i class="fa-solid fa-wand-sparkles" inert></i> ${escaped(phrase("party.title"))}`;
  button.addEventListener("click", () => void openParty());
  directory.querySelector(".header-actions")?.append(button);
}

/** Game Settings saves every field that it shows, so left open it would put back a ruleset since changed elsewhere. */
function keepSettingsCurrent(): void {
  let shown: { form: HTMLElement; ruleset: string } | undefined;
  const stored = () => game.settings.get(MODULE, "ruleset");
  Hooks.on("renderSettingsConfig", (_app, form) => void (shown = { form, ruleset: stored() }));
  Hooks.on("unslotted.change", () => {
    if (!shown || shown.ruleset === stored()) return;
    shown.ruleset = stored();
    const menu = shown.form.querySelector<HTMLSelectElement>(`select[name="${MODULE}.ruleset"]`);
    if (menu) menu.value = shown.ruleset;
  });
}

export function registerWindows(): void {
  addMenu("firstRun", "fa-solid fa-wand-sparkles", openFirstRun);
  addMenu("houseRules", "fa-solid fa-sliders", openHouseRules);
  addMenu("party", "fa-solid fa-users", openParty);
  addMenu("lab", "fa-solid fa-flask", openLab);
  lazyMenu("worldCheck", "fa-solid fa-stethoscope", async () => (await import("./self-test")).WorldCheck);
  addMenu("uninstall", "fa-solid fa-broom", () => prepareToUninstall().catch(reportError));
  Hooks.on("renderActorDirectory", (_directory, element) => addPartyButton(element));
  Hooks.on("renderSceneConfig", ({ document }, element) => addPlaceSwitches(document, element));
  keepSettingsCurrent();
  watchHandout();
}
