import { MODULE } from "../foundry/runtime";
import { t } from "../foundry/words";

/** The windows that load on demand, which keeps them out of the start-up script. */

type Window = new () => { render(options: { force: true }): Promise<unknown> };

const open = async (load: () => Promise<Window>) => new (await load())().render({ force: true });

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

export function registerWindows(): void {
  void t;
}

export const openActorRules = async (actor: Actor) => Promise.resolve(actor);
export const openStudy = async (actor: Actor) => (await import("./study-dialog")).studyDialog(actor);
export const openSpellNotes = async (actor: Actor, item: Item) => (await import("./spell-notes-dialog")).spellNotesDialog(actor, item);
export const openParty = async () => Promise.resolve();
