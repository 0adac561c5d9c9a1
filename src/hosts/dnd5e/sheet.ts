import { MODULE } from "../../foundry/runtime";
import type { CasterReading } from "../../play/reading";
import { mountPoolBar } from "../../ui/pool-bar";
import { levelTag, priceTag } from "../../ui/price-tag";
import { mountTab, showsTab } from "../../ui/tab";
import { casterOf, replacesSlot } from "./claim";
import { hasPool, slotSpell } from "./features";
import { castingActivity, readSpell, usesSlots } from "./read";
import { on, system } from "./system";
import type { Actor5e } from "./types";

export const SHEETS = ["CharacterActorSheet", "NPCActorSheet"];

export const TAB = { label: "UNSLOTTED.dnd5e.tab", icon: "fa-solid fa-wand-sparkles" };

function registerTab(): void {
  for (const name of SHEETS) {
    const sheet = system().applications.actor[name];
    if (!sheet) continue;
    sheet.TABS.push({ ...TAB, tab: MODULE, condition: showsTab });
    sheet.PARTS[MODULE] = {
      template: `modules/${MODULE}/templates/dnd5e-tab.hbs`,
      container: { classes: ["tab-body"], id: "tabs" },
      scrollable: [""],
    };
  }
}

function fillTab(actor: Actor5e, sheet: HTMLElement): void {
  const part = sheet.querySelector<HTMLElement>(`[data-application-part="${MODULE}"]`);
  if (!part || !showsTab(actor)) return part?.remove();
  // dnd5e sorts the parts into their containers on the first render only.
  if (!part.closest(".tab-body")) sheet.querySelector(".tab-body")?.append(part);
  if (!part.firstElementChild) mountTab(part.appendChild(document.createElement("div")), actor);
}

/** Tags each spell row that `selector` finds, after the element that `anchor` finds within it. */
export function priceSpells(reading: CasterReading, actor: Actor5e, rows: Iterable<HTMLElement>, anchor: string): void {
  for (const row of rows) {
    const item = actor.items.get(row.dataset.itemId ?? "");
    if (!item || !usesSlots(item) || !castingActivity(item)) continue;
    const spell = readSpell(item);
    const tag = replacesSlot(reading, spell, item.system.method, spell.level) && priceTag(reading, spell);
    if (!tag) continue;
    tag.classList.add(ADDED);
    row.querySelector(anchor)?.append(tag);
    row.classList.toggle("unslotted-closed", tag.classList.contains("is-closed"));
  }
}

function replacePips(reading: CasterReading, actor: Actor5e, sheet: HTMLElement): void {
  for (const pips of sheet.querySelectorAll<HTMLElement>('.items-section .pips[data-prop^="system.spells."]')) {
    const { level, type } = actor.system.spells[pips.dataset.prop?.split(".")[2] ?? ""] ?? {};
    if (!level || !replacesSlot(reading, slotSpell({ id: "", name: "" }, level), type, level)) continue;
    pips.classList.add("unslotted-level");
    pips.replaceChildren(levelTag(reading, level) ?? "");
  }
}

/** Marks what is drawn afresh on every render, since a render may leave some of the sheet's parts standing. */
const ADDED = "unslotted-added";

function decorate({ actor }: { actor: Actor5e }, sheet: HTMLElement): void {
  for (const added of sheet.querySelectorAll(`.${ADDED}`)) added.remove();
  fillTab(actor, sheet);
  const reading = actor.limited ? undefined : casterOf(actor);
  if (!reading) return;
  replacePips(reading, actor, sheet);
  priceSpells(reading, actor, sheet.querySelectorAll('[data-item-list="spells"] li[data-item-id]'), ".item-name");
  if (!hasPool(reading)) return;
  const bar = Object.assign(document.createElement("div"), { className: `${ADDED} unslotted-sheet-bar` });
  const meters = sheet.querySelector(".sidebar .stats");
  if (meters) meters.append(bar);
  else sheet.querySelector(".sidebar")?.prepend(bar);
  mountPoolBar(bar, actor);
}

export function extendSheets(): void {
  Hooks.once("setup", registerTab);
  for (const name of SHEETS) on(`render${name}`, decorate);
}
