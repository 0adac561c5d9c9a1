import { canObserve } from "../../../foundry/actors";
import { t } from "../../../foundry/i18n";
import { MODULE, runtime } from "../../../foundry/runtime";
import { priceTag } from "../../../ui/cast/price-tag";
import { subscribe } from "../../../ui/live";
import { showsTab } from "../../../ui/tab/panels";
import { mountTab } from "../../../ui/tab/tab";

interface OseSheet {
  actor: Actor;
  activateTab(name: string): void;
}

/** The sheet is drawn afresh at every change to the actor. Our tab is carried over, as the user left it. */
interface KeptTab {
  element: HTMLElement;
  active?: boolean;
  scroll: number;
}

const kept = new WeakMap<object, KeptTab>();

export const forgetTab = (sheet: object): boolean => kept.delete(sheet);

function tabPart(tag: string, className: string): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  Object.assign(element.dataset, { tab: MODULE, group: "primary" });
  return element;
}

function newTab(sheet: OseSheet): KeptTab {
  const element = tabPart("div", "tab unslotted-ose-tab");
  const tab = { element, scroll: 0 };
  element.addEventListener("scroll", () => (tab.scroll = element.scrollTop));
  mountTab(element, sheet.actor);
  kept.set(sheet, tab);
  return tab;
}

function addTab(sheet: OseSheet, root: HTMLElement): void {
  const nav = root.querySelector("nav.sheet-tabs");
  const body = root.querySelector(".sheet-body");
  if (!nav || !body || !showsTab(sheet.actor)) {
    forgetTab(sheet);
    return;
  }
  const tab = kept.get(sheet) ?? newTab(sheet);
  const link = nav.appendChild(tabPart("a", "item"));
  link.textContent = t("host.tab");
  link.classList.toggle("unslotted-ose-link", link.offsetParent === nav && nav.scrollWidth > nav.clientWidth);
  body.append(tab.element);
  // Foundry chose the tab to show before ours was there.
  if (tab.active) sheet.activateTab(MODULE);
  tab.element.scrollTop = tab.scroll;
  nav.addEventListener("click", () => (tab.active = link.classList.contains("active")));
}

/** Shows a spell's price or odds in place of its count of memorised copies. */
function addPrices({ actor }: OseSheet, root: HTMLElement): void {
  const snapshot = runtime.casters.read(actor);
  if (snapshot.status !== "caster") return;
  const book = new Map(snapshot.ctx.book().map((spell) => [spell.id, spell]));
  for (const row of root.querySelectorAll<HTMLElement>(".spells .item-entry")) {
    const spell = book.get(row.dataset.itemId ?? "");
    const tag = spell && priceTag(snapshot, spell);
    if (tag) row.querySelector(".memorize")?.replaceChildren(tag);
  }
}

export function decorateSheet(sheet: OseSheet, root: HTMLElement): void {
  if (!canObserve(sheet.actor)) return;
  addTab(sheet, root);
  addPrices(sheet, root);
  // The clock and the rules change prices without redrawing the sheet.
  const list = root.querySelector<HTMLElement>(".spells");
  if (list) subscribe(list, sheet.actor, () => addPrices(sheet, root));
}
