import { on } from "../../foundry/hooks";
import { onDemand } from "../../foundry/on-demand";
import { MODULE } from "../../foundry/runtime";
import { deferred } from "../../core/service/deferred";
import { showsTab, TAB_ICON } from "../../ui/tab/panels";
import { casterOf, usesSlots } from "./read";
import { system } from "./system";
import type { Data, Item5e } from "./types";

export const SHEETS = ["CharacterActorSheet", "NPCActorSheet"];

export const TAB = { label: "UNSLOTTED.dnd5e.tab", icon: TAB_ICON };

export const loadViews = onDemand(async () => (await import("./sheet-views")).startViews());

const views = deferred(loadViews, "decorate", "notePlace", "spellNotesDialog");

function registerTab(): void {
  for (const name of SHEETS) {
    const sheet = system().applications.actor[name];
    if (!sheet) continue;
    sheet.TABS.push({ ...TAB, tab: MODULE, condition: showsTab });
    sheet.PARTS[MODULE] = {
      template: `modules/${MODULE}/templates/dnd5e-tab.hbs`,
      container: { classes: ["tab-body"], id: "tabs" },
    };
  }
}

/** Foundry 13 and 14 spell a menu entry differently. */
function offerNotes(item: Item5e, entries: Data[]): void {
  if (!game.user.isGM || !usesSlots(item) || !item.isEmbedded || !casterOf(item.actor)) return;
  const label = "UNSLOTTED.dnd5e.notes";
  const open = () => views.spellNotesDialog(item.actor, item as unknown as Item);
  const icon = `<i class="${TAB.icon} fa-fw"></i>`;
  entries.push({ icon, label, onClick: open, name: label, callback: open });
}

export function extendSheets(): void {
  Hooks.once("setup", registerTab);
  on("dnd5e.getItemContextOptions", offerNotes);
  on("dnd5e.prepareSheetContext", views.notePlace);
  for (const name of SHEETS) on(`render${name}`, views.decorate);
}
