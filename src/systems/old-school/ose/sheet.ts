import { classFor } from "../../../core/model/caster";
import type { Spell } from "../../../core/model/creature";
import type { CasterSnapshot } from "../../../core/service/reader";
import { canObserve } from "../../../foundry/actors";
import { t } from "../../../foundry/i18n";
import { MODULE, runtime } from "../../../foundry/runtime";
import { priceTag } from "../../../ui/cast/price-tag";
import { KeptView } from "../../../ui/kept-view";
import { subscribe } from "../../../ui/live";
import { showsTab } from "../../../ui/tab/panels";
import { mountTab } from "../../../ui/tab/tab";

const GROUP = "primary";

/** By the sheet's window, which outlasts its renders. */
const tabs = new WeakMap<HTMLElement, KeptView>();

function newTab(actor: Actor, sheet: HTMLElement): KeptView {
  const view = new KeptView(sheet);
  view.element.className = "tab unslotted-ose-tab";
  Object.assign(view.element.dataset, { tab: MODULE, group: GROUP });
  mountTab(view.element, actor);
  tabs.set(sheet, view);
  return view;
}

function addTab(actor: Actor, sheet: HTMLElement, activate: () => void): void {
  const nav = sheet.querySelector("nav.sheet-tabs");
  const body = sheet.querySelector(".sheet-body");
  if (!nav || !body || !showsTab(actor)) {
    tabs.delete(sheet);
    return;
  }
  const view = tabs.get(sheet) ?? newTab(actor, sheet);
  if (view.element.isConnected) return;
  const link = Object.assign(document.createElement("a"), { className: "item", textContent: t("oldSchool.tab") });
  Object.assign(link.dataset, { action: "tab", tab: MODULE, group: GROUP });
  nav.append(link);
  link.classList.toggle("unslotted-ose-link", link.offsetParent === nav && nav.scrollWidth > nav.clientWidth);
  view.placeIn(body);
  // The sheet has fallen back to its first tab, since ours was not there when it rendered.
  if (view.element.classList.contains("active")) activate();
}

/** Leaves the page alone if the tag is the same, so that a tick of the clock redraws nothing. */
function showTag(holder: Element, tag: HTMLElement | undefined): void {
  const old = holder.querySelector(".unslotted-tag");
  if (old?.outerHTML !== tag?.outerHTML) {
    old?.remove();
    if (tag) holder.append(tag);
  }
}

const replacesSlot = ({ ruleset, ctx }: CasterSnapshot, spell: Spell): boolean =>
  !ruleset.keepsSlots && !!classFor(ctx.caster, spell) && (!(spell.level > 0) || ruleset.pays(ctx, spell, spell.level));

/** Shows each spell's price or odds, and hides the slot counts wherever slots no longer pay. */
function showPrices(actor: Actor, spellsTab: HTMLElement): void {
  const caster = runtime.casters.casterOf(actor);
  const book = new Map(caster?.ctx.book().map((spell) => [spell.id, spell]));
  for (const list of spellsTab.querySelectorAll(".item-list")) {
    const rows = [...list.querySelectorAll<HTMLElement>(".item-entry")];
    const replaced = rows.map((row) => {
      const spell = book.get(row.dataset.itemId ?? "");
      const counts = row.querySelector(".memorize");
      const isReplaced = !!caster && !!spell && replacesSlot(caster, spell);
      if (counts) showTag(counts, isReplaced ? priceTag(caster, spell) : undefined);
      counts?.classList.toggle("unslotted-priced", isReplaced);
      return isReplaced;
    });
    // A level with no spells has nothing to spend a slot on either.
    const usesSlots = rows.length > 0 ? replaced.includes(false) : !caster || !!caster.ruleset.keepsSlots;
    list.previousElementSibling?.classList.toggle("unslotted-no-slots", !usesSlots);
  }
}

/** OSE would cast a spell once for each click of a double click. */
function ignoreSecondClick(event: MouseEvent): void {
  const row = (event.target as Element).closest(".item-image")?.closest(".item-entry");
  if (event.detail > 1 && row?.querySelector(".unslotted-priced")) event.stopPropagation();
}

function decorate(actor: Actor, sheet: HTMLElement, activate: () => void): void {
  if (!canObserve(actor)) return;
  addTab(actor, sheet, activate);
  const spellsTab = sheet.querySelector<HTMLElement>(".inventory.spells");
  if (!spellsTab) return;
  spellsTab.addEventListener("click", ignoreSecondClick, { capture: true });
  // This draws now, and again when the clock or the rules change a price without a render of the sheet.
  subscribe(spellsTab, actor, () => showPrices(actor, spellsTab));
}

/** OSE's sheets are ApplicationV2 from release 3 on, and of the older framework before. */
export function extendSheets(): void {
  Hooks.on("renderActorSheetV2", (sheet, element) => {
    decorate(sheet.actor, element, () => sheet.changeTab(MODULE, GROUP, { force: true, updatePosition: false }));
  });
  Hooks.on("renderActorSheet", (sheet) => {
    decorate(sheet.actor, sheet.element[0] as HTMLElement, () => sheet.activateTab(MODULE));
  });
}
