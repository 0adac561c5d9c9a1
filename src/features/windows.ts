import { phrase } from "../core/model/phrase";
import { escaped, t } from "../foundry/i18n";
import { reportError } from "../foundry/notify";
import { MODULE } from "../foundry/runtime";

/** The GM's windows. Each is fetched when it is first opened, so that players never load them. */

type WindowClass = new () => { render(options: { force: true }): Promise<unknown> };

/** If the request fails, the user is told, and whatever needed the code stops. */
export function loadOrReport<Code>(load: () => Promise<Code>): Promise<Code> {
  return load().catch((cause: unknown) => {
    const error = new Error(t("notLoaded"), { cause });
    reportError(error);
    throw error;
  });
}

const open = async (load: () => Promise<WindowClass>) => new (await loadOrReport(load))().render({ force: true });

/** Adds a GM's button to the module's settings. Its words are under `settings.<key>`. */
export function lazyMenu(key: string, icon: string, load: () => Promise<WindowClass>): void {
  // Foundry wants a class at once, so this one stands in and opens the real one.
  class Opener extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await open(load);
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

const firstRun = async () => (await import("./setup/first-run")).FirstRun;
const party = async () => (await import("./party/party-window")).PartyWindow;
const rulesEditor = async () => (await import("./rules-editor/editor")).RulesEditor;

export const openFirstRun = () => open(firstRun);
export const openHouseRules = () => open(rulesEditor);
export const openParty = () => open(party);
export const openActorRules = async (actor: Actor) =>
  new (await loadOrReport(rulesEditor))({ actor }).render({ force: true });

/** The GM's shortest way to the party window. */
function addPartyButton(directory: HTMLElement): void {
  if (!game.user.isGM || directory.querySelector(".unslotted-party-button")) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "unslotted-party-button",
  });
  button.innerHTML = `<i class="fa-solid fa-wand-sparkles" inert></i> ${escaped(phrase("tab.partyButton"))}`;
  button.addEventListener("click", () => void openParty());
  directory.querySelector(".header-actions")?.append(button);
}

export function registerWindows(): void {
  lazyMenu("party", "fa-solid fa-users", party);
  lazyMenu("houseRules", "fa-solid fa-sliders", rulesEditor);
  lazyMenu("lab", "fa-solid fa-flask", async () => (await import("./lab")).BalanceLab);
  lazyMenu("firstRun", "fa-solid fa-wand-sparkles", firstRun);
  lazyMenu("worldCheck", "fa-solid fa-stethoscope", async () => (await import("./self-test")).WorldCheck);
  Hooks.on("renderActorDirectory", (_directory, element) => addPartyButton(element));
}
