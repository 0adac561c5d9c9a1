import { on } from "../../foundry/hooks";
import { MODULE } from "../../foundry/runtime";
import { mountPoolBar } from "../../ui/pool-bar";
import { showsTab, TAB_ICON } from "../../ui/tab/panels";
import { spellNotesDialog } from "../../ui/tab/spell-notes-dialog";
import { mountTab } from "../../ui/tab/tab";
import { casterOf, usesSlots } from "./read";
import { showPrices } from "./spell-list";
import { system } from "./system";
import type { Actor5e, Data, Item5e } from "./types";

const PART = `[data-application-part="${MODULE}"]`;

interface Sheet {
  actor: Actor5e;
  element: HTMLElement | null;
  render(): unknown;
}

/** Our views keep themselves current, so they outlive the sheet's renders and are put back after each. */
interface Views {
  tab: HTMLElement;
  bar: HTMLElement;
  /** Restores the scrolling and the focus of before the render. */
  restore?: () => void;
}

const viewsBySheet = new WeakMap<HTMLElement, Views>();

function viewsOf(actor: Actor5e, sheet: HTMLElement): Views {
  const known = viewsBySheet.get(sheet);
  if (known) return known;
  const views = { tab: document.createElement("div"), bar: document.createElement("div") };
  views.bar.className = "unslotted-sheet-bar meter-group";
  mountTab(views.tab, actor);
  mountPoolBar(views.bar, actor);
  viewsBySheet.set(sheet, views);
  return views;
}

export function rememberScroll({ element }: Sheet, partId: string): void {
  const views = partId === MODULE && element && viewsBySheet.get(element);
  if (!views) return;
  // With a long spell list, a search of the whole sheet is slow.
  const scrollers = () => [views.tab.parentElement, element.querySelector(".main-content")];
  const tops = scrollers().map((each) => each?.scrollTop);
  const focused = element.ownerDocument.activeElement as HTMLElement | null;
  const view = [views.tab, views.bar].find((each) => each.contains(focused));
  views.restore = () => {
    view?.querySelector<HTMLElement>(`[data-keep="${String(focused?.dataset.keep)}"]`)?.focus();
    // Setting a scroll position lays out the whole sheet.
    for (const [index, each] of scrollers().entries()) if (each && tops[index]) each.scrollTop = tops[index];
  };
}

function placeViews(actor: Actor5e, sheet: HTMLElement): void {
  const part = sheet.querySelector(PART);
  if (!part || !showsTab(actor)) {
    viewsBySheet.get(sheet)?.bar.remove();
    viewsBySheet.delete(sheet);
    return part?.remove();
  }
  const views = viewsOf(actor, sheet);
  // dnd5e sorts the parts into their containers on the first render only.
  if (!part.closest(".tab-body")) sheet.querySelector(".tab-body")?.append(part);
  if (!views.tab.isConnected) part.append(views.tab);
  const meters = sheet.querySelector(".sidebar .stats");
  if (!views.bar.isConnected && meters) meters.append(views.bar);
  else if (!views.bar.isConnected) sheet.querySelector(".sidebar")?.prepend(views.bar);
  views.restore?.();
  views.restore = undefined;
}

export function decorate({ actor }: Sheet, sheet: HTMLElement): void {
  placeViews(actor, sheet);
  showPrices(actor, sheet);
}

const openSheets = () =>
  [...foundry.applications.instances.values()].filter(
    (app) => app instanceof foundry.applications.sheets.ActorSheetV2,
  ) as unknown as Sheet[];

/** A sheet redraws when its actor changes. The clock changes what can be afforded, and the rules change who has pips. */
export function followTheWorld(): void {
  Hooks.on("unslotted.change", (changed) => {
    if (!changed) for (const { actor, element } of openSheets()) if (element) showPrices(actor, element);
  });
  for (const hook of ["createSetting", "updateSetting"]) {
    on(hook, ({ key }: { key: string }) => {
      if (key.startsWith(`${MODULE}.rules`)) for (const sheet of openSheets()) sheet.render();
    });
  }
}

export const SHEETS = ["CharacterActorSheet", "NPCActorSheet"];

export const TAB = { label: "UNSLOTTED.dnd5e.tab", icon: TAB_ICON };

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
  const open = () => spellNotesDialog(item.actor, item as unknown as Item);
  const icon = `<i class="${TAB.icon} fa-fw"></i>`;
  entries.push({ icon, label, onClick: open, name: label, callback: open });
}

export function extendSheets(): void {
  followTheWorld();
  Hooks.once("setup", registerTab);
  on("dnd5e.getItemContextOptions", offerNotes);
  on("dnd5e.prepareSheetContext", rememberScroll);
  for (const name of SHEETS) on(`render${name}`, decorate);
}
