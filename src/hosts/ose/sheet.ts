import { MODULE, runtime } from "../../foundry/runtime";
import { t } from "../../foundry/words";
import { takesOver } from "../../rules/cast";
import { priceTag } from "../../ui/price-tag";
import { mountTab, showsTab } from "../../ui/tab";

export interface OseSheet {
  actor: Actor;
  activateTab(name: string): void;
}

/** Foundry picks the tab to show before ours is there, so it forgets ours at each render. */
const onOurTab = new WeakSet<OseSheet>();

function addTab(sheet: OseSheet, root: HTMLElement): void {
  const nav = root.querySelector("nav.sheet-tabs");
  const body = root.querySelector(".sheet-body");
  if (!nav || !body || !showsTab(sheet.actor)) return;
  const part = (tag: string, className: string, parent: Element) => {
    const element = parent.appendChild(Object.assign(document.createElement(tag), { className }));
    Object.assign(element.dataset, { tab: MODULE, group: "primary" });
    return element;
  };
  part("a", "item", nav).textContent = t("host.tab");
  mountTab(part("div", "tab unslotted-ose-tab", body).appendChild(document.createElement("div")), sheet.actor);

  if (onOurTab.has(sheet)) sheet.activateTab(MODULE);
  nav.addEventListener("click", () => {
    if (nav.querySelector(`.active[data-tab="${MODULE}"]`)) onOurTab.add(sheet);
    else onOurTab.delete(sheet);
  });
}

/** Shows a spell's price or odds in place of its count of memorised copies. */
function addPrices({ actor }: OseSheet, root: HTMLElement): void {
  const reading = runtime.play.read(actor);
  if (reading.status !== "caster") return;
  const book = new Map(reading.scene.book().map((spell) => [spell.id, spell]));
  for (const row of root.querySelectorAll<HTMLElement>(".spells .item-entry")) {
    const spell = book.get(row.dataset.itemId ?? "");
    const tag = spell && takesOver(reading.ruleset, reading.scene, spell) && priceTag(reading, spell);
    if (tag) row.querySelector(".memorize")?.replaceChildren(tag);
  }
}

export function decorateSheet(sheet: OseSheet, root: HTMLElement): void {
  if (!sheet.actor.testUserPermission(game.user, "OBSERVER")) return;
  addTab(sheet, root);
  addPrices(sheet, root);
}
