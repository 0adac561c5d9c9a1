import { functionsOnDemand, onDemand } from "../foundry/on-demand";
import { MODULE } from "../foundry/runtime";
import { escaped } from "../foundry/i18n";
import { phrase } from "../core/model/phrase";

/** The windows that load on demand, which keeps them out of the start-up script. */

type Window = new () => { render(options: { force: true }): Promise<unknown> };

const open = async (load: () => Promise<Window>) => new (await onDemand(load)())().render({ force: true });

/** Adds a GM's button to the module's settings. Its words are under `settings.<key>`. */
export function lazyMenu(key: string, icon: string, load: () => Promise<Window>): void {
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

const firstRun = async () => (await import("./setup")).FirstRun;
const party = async () => (await import("./party")).PartyWindow;
const rulesEditor = async () => (await import("./rules-editor")).RulesEditor;

export const openFirstRun = () => open(firstRun);
export const openHouseRules = () => open(rulesEditor);
export const openParty = () => open(party);
export const openActorRules = async (actor: Actor) =>
  new (await onDemand(rulesEditor)())({ actor }).render({ force: true });
export const { openCasterWindow } = functionsOnDemand(() => import("../ui/tab/caster-window"), "openCasterWindow");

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
