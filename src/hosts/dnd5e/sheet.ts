import { MODULE } from "../../foundry/runtime";
import type { CasterReading } from "../../play/reading";
import { slotAsSpell } from "../../rules/cast";
import { mountPoolBar } from "../../ui/pool-bar";
import { levelTag, priceTag } from "../../ui/price-tag";
import { mountTab, showsTab } from "../../ui/tab";
import { casterOf, replacesSlot } from "./claim";
import { castingActivity, readSpell, usesSlots } from "./read";
import { on, system } from "./system";
import type { Actor5e } from "./types";

export const SHEETS = ["CharacterActorSheet", "NPCActorSheet"];

export const TAB = { label: "UNSLOTTED.dnd5e.tab", icon: "fa-solid fa-wand-sparkles" };

const PART = `[data-application-part="${MODULE}"]`;

interface Sheet {
  actor: Actor5e;
  element: HTMLElement | null;
}

/** Our views keep themselves current, so they outlive the sheet's renders and are put back after each. */
interface Views {
  tab: HTMLElement;
  bar: HTMLElement;
  /** Restores the scrolling and the focus of before the render. */
  restore?: () => void;
}

const viewsBySheet = new WeakMap<HTMLElement, Views>();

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

function viewsOf(actor: Actor5e, sheet: HTMLElement): Views {
  const known = viewsBySheet.get(sheet);
  if (known) return known;
  const views = { tab: document.createElement("div"), bar: document.createElement("div") };
  views.bar.className = "unslotted-sheet-bar";
  mountTab(views.tab, actor);
  mountPoolBar(views.bar, actor);
  viewsBySheet.set(sheet, views);
  return views;
}

function notePlace({ element }: Sheet, partId: string): void {
  const views = partId === MODULE && element && viewsBySheet.get(element);
  if (!views) return;
  const scrollers = () => [...element.querySelectorAll(`${PART}, .main-content`)];
  const tops = scrollers().map(({ scrollTop }) => scrollTop);
  const focused = element.querySelector<HTMLElement>(".unslotted :focus");
  const view = [views.tab, views.bar].find((each) => each.contains(focused));
  views.restore = () => {
    view?.querySelector<HTMLElement>(`[data-keep="${String(focused?.dataset.keep)}"]`)?.focus();
    scrollers().forEach((each, index) => (each.scrollTop = tops[index] ?? 0));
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

function priceSpells(reading: CasterReading, actor: Actor5e, sheet: HTMLElement): void {
  for (const row of sheet.querySelectorAll<HTMLElement>('[data-item-list="spells"] li[data-item-id]')) {
    const item = actor.items.get(row.dataset.itemId ?? "");
    const activity = item && usesSlots(item) && castingActivity(item);
    const spell = activity && readSpell(item, activity);
    const tag = spell && replacesSlot(reading, spell, item.system.method, spell.level) && priceTag(reading, spell);
    // A render may leave the list standing.
    row.querySelector(".unslotted-tag")?.remove();
    if (tag) row.querySelector(".item-name")?.append(tag);
  }
}

function replacePips(reading: CasterReading, actor: Actor5e, sheet: HTMLElement): void {
  for (const pips of sheet.querySelectorAll<HTMLElement>('.items-section .pips[data-prop^="system.spells."]')) {
    const { level, type } = actor.system.spells[pips.dataset.prop?.split(".")[2] ?? ""] ?? {};
    if (level && replacesSlot(reading, slotAsSpell(level), type, level)) pips.replaceChildren(levelTag(reading, level) ?? "");
  }
}

function decorate({ actor }: Sheet, sheet: HTMLElement): void {
  placeViews(actor, sheet);
  const reading = !actor.limited && casterOf(actor);
  if (!reading) return;
  replacePips(reading, actor, sheet);
  priceSpells(reading, actor, sheet);
}

export function extendSheets(): void {
  Hooks.once("setup", registerTab);
  on("dnd5e.prepareSheetContext", notePlace);
  for (const name of SHEETS) on(`render${name}`, decorate);
}
