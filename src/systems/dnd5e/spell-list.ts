import { slotAsSpell } from "../../core/model/quote";
import type { CasterSnapshot } from "../../core/service/reader";
import { levelTag, priceTag } from "../../ui/cast/price-tag";
import { replacesSlot } from "./managed-cast";
import { casterOf, castingActivity, readSpell, usesSlots } from "./read";
import type { Actor5e } from "./types";

/** On dnd5e's sheets, and on Tidy's. */
const SPELL_ROWS = ':is([data-item-list="spells"], [data-tab-contents-for="spellbook"]) [data-item-id]';

function priceSpells(snapshot: CasterSnapshot, actor: Actor5e, sheet: HTMLElement): void {
  for (const row of sheet.querySelectorAll<HTMLElement>(SPELL_ROWS)) {
    // An activity's row, inside the spell's own, may name the item too.
    if (row.parentElement?.closest("[data-item-id]")) continue;
    const item = actor.items.get(row.dataset.itemId ?? "");
    const activity = item && usesSlots(item) && castingActivity(item);
    const spell = activity && readSpell(item, activity);
    const tag = spell && replacesSlot(snapshot, spell, item.system.method, spell.level) && priceTag(snapshot, spell);
    row.querySelector(".unslotted-tag")?.remove();
    if (tag) row.querySelector('.item-name, [data-tidy-sheet-part="item-name"]')?.append(tag);
  }
}

/** Tidy keeps its markup from one render to the next, so its trackers are hidden and not replaced. */
const IDLE = "data-unslotted-idle";

/** The level of a kind of slot, such as "spell3", if the module stands in for it. */
function idleLevel(snapshot: CasterSnapshot, actor: Actor5e, slot = ""): number | undefined {
  const { level, type } = actor.system.spells[slot] ?? {};
  return level && replacesSlot(snapshot, slotAsSpell(level), type, level) ? level : undefined;
}

function replaceTrackers(snapshot: CasterSnapshot, actor: Actor5e, sheet: HTMLElement): void {
  for (const pips of sheet.querySelectorAll<HTMLElement>('.items-section .pips[data-prop^="system.spells."]')) {
    const level = idleLevel(snapshot, actor, pips.dataset.prop?.split(".")[2]);
    if (level) pips.replaceChildren(levelTag(snapshot, level) ?? "");
  }
  for (const section of sheet.querySelectorAll<HTMLElement>("[data-tidy-section-key]")) {
    section.toggleAttribute(IDLE, !!idleLevel(snapshot, actor, section.dataset.tidySectionKey));
  }
}

function clearPrices(sheet: HTMLElement): void {
  for (const tag of sheet.querySelectorAll(`${SPELL_ROWS} .unslotted-tag`)) tag.remove();
  for (const section of sheet.querySelectorAll(`[${IDLE}]`)) section.removeAttribute(IDLE);
}

/** Puts prices or odds on the spells and in place of the pips. Running it again brings them up to date. */
export function showPrices(actor: Actor5e, sheet: HTMLElement): void {
  const snapshot = !actor.limited && casterOf(actor);
  if (snapshot) {
    replaceTrackers(snapshot, actor, sheet);
    priceSpells(snapshot, actor, sheet);
  } else clearPrices(sheet);
}
