import { canObserve } from "../../foundry/actors";
import { runtime } from "../../foundry/runtime";

export const TAB_ICON = "fa-solid fa-wand-sparkles";

/** A part of the tab that a system or an optional rule adds. */
export interface TabPanel {
  /** The key of its name, which gives it a section of its own. Without one it goes with the set-up. */
  label?: string;
  shows(actor: Actor): boolean;
  /** Draws into an element of its own, which it gets again on every change. */
  draw(element: HTMLElement, actor: Actor): unknown;
}

export const panels: TabPanel[] = [];

export function addTabPanel(panel: TabPanel): void {
  panels.push(panel);
}

/** Casters have the tab. A GM also sees it on anyone who could be made one. */
export function showsTab(actor: Actor): boolean {
  if (!canObserve(actor) || actor.pack) return false;
  if (runtime.casters.read(actor).status !== "slots" || panels.some((panel) => panel.shows(actor))) return true;
  return game.user.isGM && runtime.system.readCreature(actor) !== undefined;
}
