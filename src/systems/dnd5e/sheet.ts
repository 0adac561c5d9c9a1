import { MODULE, runtime } from "../../foundry/runtime";
import { templatePath } from "../../foundry/templates";
import { KeptView } from "../../ui/kept-view";
import { mountPoolBar } from "../../ui/pool-bar";
import { showsTab, TAB_ICON } from "../../ui/tab/panels";
import { spellNotesDialog } from "../../ui/tab/spell-notes-dialog";
import { mountTab } from "../../ui/tab/tab";
import { refreshPrices, showPrices } from "./spell-list";
import { usesSlots } from "./spells";
import { system } from "./system";
import type { Actor5e, Data, Item5e } from "./types";

interface Sheet {
  actor: Actor5e;
  element: HTMLElement | null;
  render(): unknown;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      renderCharacterActorSheet: (sheet: Sheet, element: HTMLElement) => void;
      renderNPCActorSheet: (sheet: Sheet, element: HTMLElement) => void;
      "dnd5e.getItemContextOptions": (item: Item5e, entries: Data[]) => void;
    }
  }
}

export const SHEETS = ["CharacterActorSheet", "NPCActorSheet"] as const;

export const TAB = { label: "UNSLOTTED.dnd5e.tab", icon: TAB_ICON };

function registerTab(): void {
  for (const name of SHEETS) {
    const sheet = system().applications.actor[name];
    if (!sheet) continue;
    sheet.TABS.push({ ...TAB, tab: MODULE, condition: showsTab });
    sheet.PARTS[MODULE] = {
      template: templatePath("dnd5e-tab"),
      container: { classes: ["tab-body"], id: "tabs" },
    };
  }
}

/** The tab and the pool bar redraw themselves, so each is made once for as long as its sheet is open. */
const viewsBySheet = new WeakMap<HTMLElement, { tab: KeptView; bar: KeptView }>();

function viewsOf(actor: Actor5e, sheet: HTMLElement) {
  const known = viewsBySheet.get(sheet);
  if (known) return known;
  const views = { tab: new KeptView(sheet), bar: new KeptView(sheet) };
  views.bar.element.className = "unslotted-sheet-bar meter-group";
  mountTab(views.tab.element, actor);
  mountPoolBar(views.bar.element, actor);
  viewsBySheet.set(sheet, views);
  return views;
}

function placeViews(actor: Actor5e, sheet: HTMLElement): void {
  const part = sheet.querySelector(`[data-application-part="${MODULE}"]`);
  if (!part || !showsTab(actor)) {
    viewsBySheet.get(sheet)?.bar.element.remove();
    viewsBySheet.delete(sheet);
    return part?.remove();
  }
  const { tab, bar } = viewsOf(actor, sheet);
  // dnd5e sorts the parts into their containers on the first render only, and this one may have come later.
  if (!part.closest(".tab-body")) sheet.querySelector(".tab-body")?.append(part);
  tab.placeIn(part);
  // A character's bar goes under the hit dice. An NPC's sidebar has no meters, so there it comes first.
  const [meters, sidebar] = [sheet.querySelector(".sidebar .stats"), sheet.querySelector(".sidebar")];
  if (meters) bar.placeIn(meters);
  else if (sidebar) bar.placeIn(sidebar, "prepend");
}

function onRenderSheet({ actor }: Sheet, sheet: HTMLElement): void {
  placeViews(actor, sheet);
  showPrices(actor, sheet);
}

/** Tidy 5e's sheets are among these. */
const openSheets = () =>
  [...foundry.applications.instances.values()].filter(
    (app) => app instanceof foundry.applications.sheets.ActorSheetV2,
  ) as unknown as Sheet[];

/** Foundry renders a sheet when its actor changes, but not when the clock or the rules do. */
function followClockAndRules(): void {
  Hooks.on("unslotted.change", (changed) => {
    for (const { actor, element } of openSheets()) {
      if (element && (!changed || changed === actor)) refreshPrices(actor, element);
    }
  });
  const onSetting = ({ key }: { key: string }) => {
    if ([`${MODULE}.rules`, `${MODULE}.ruleset`].includes(key)) for (const sheet of openSheets()) sheet.render();
  };
  Hooks.on("createSetting", onSetting);
  Hooks.on("updateSetting", onSetting);
}

function addNotesEntry(item: Item5e, entries: Data[]): void {
  if (!game.user.isGM || !usesSlots(item) || !item.isEmbedded || !runtime.casters.casterOf(item.actor)) return;
  const label = "UNSLOTTED.dnd5e.notes";
  const open = () => spellNotesDialog(item.actor, item as unknown as Item);
  // Foundry 14 reads `label` and `onClick`, and 13 reads `name` and `callback`.
  entries.push({ icon: `<i class="${TAB.icon} fa-fw"></i>`, label, onClick: open, name: label, callback: open });
}

export function extendSheets(): void {
  followClockAndRules();
  Hooks.once("setup", registerTab);
  Hooks.on("dnd5e.getItemContextOptions", addNotesEntry);
  for (const name of SHEETS) Hooks.on(`render${name}`, onRenderSheet);
}
