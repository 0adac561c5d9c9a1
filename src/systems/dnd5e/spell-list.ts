import type { CasterReading } from "../../core/service/reader";
import { slotAsSpell } from "../../core/model/quote";
import { levelTag, priceTag } from "../../ui/cast/price-tag";
import { replacesSlot } from "./managed-cast";
import { casterOf, castingActivity, readSpell, usesSlots } from "./read";
import type { Actor5e } from "./types";

/** On dnd5e's sheets, and on Tidy's. */
const SPELL_ROWS = ':is([data-item-list="spells"], [data-tab-contents-for="spellbook"]) [data-item-id]';

function priceSpells(reading: CasterReading, actor: Actor5e, sheet: HTMLElement): void {
  for (const row of sheet.querySelectorAll<HTMLElement>(SPELL_ROWS)) {
    // An activity's row, inside the spell's own, may name the item too.
    if (row.parentElement?.closest("[data-item-id]")) continue;
    const item = actor.items.get(row.dataset.itemId ?? "");
    const activity = item && usesSlots(item) && castingActivity(item);
    const spell = activity && readSpell(item, activity);
    const tag = spell && replacesSlot(reading, spell, item.system.method, spell.level) && priceTag(reading, spell);
    row.querySelector(".unslotted-tag")?.remove();
    if (tag) row.querySelector('.item-name, [data-tidy-sheet-part="item-name"]')?.append(tag);
  }
}

/** Tidy keeps its markup from one render to the next, so its trackers are hidden and not replaced. */
const IDLE = "data-unslotted-idle";

/** The level of a kind of slot, such as "spell3", if the module stands in for it. */
function idleLevel(reading: CasterReading, actor: Actor5e, slot = ""): number | undefined {
  const { level, type } = actor.system.spells[slot] ?? {};
  return level && replacesSlot(reading, slotAsSpell(level), type, level) ? level : undefined;
}

function replaceTrackers(reading: CasterReading, actor: Actor5e, sheet: HTMLElement): void {
  for (const pips of sheet.querySelectorAll<HTMLElement>('.items-section .pips[data-prop^="system.spells."]')) {
    const level = idleLevel(reading, actor, pips.dataset.prop?.split(".")[2]);
    if (level) pips.replaceChildren(levelTag(reading, level) ?? "");
  }
  for (const section of sheet.querySelectorAll<HTMLElement>("[data-tidy-section-key]")) {
    section.toggleAttribute(IDLE, !!idleLevel(reading, actor, section.dataset.tidySectionKey));
  }
}

function clearPrices(sheet: HTMLElement): void {
  for (const tag of sheet.querySelectorAll(`${SPELL_ROWS} .unslotted-tag`)) tag.remove();
  for (const section of sheet.querySelectorAll(`[${IDLE}]`)) section.removeAttribute(IDLE);
}

/** Puts prices or odds on the spells and in place of the pips. Running it again brings them up to date. */
export function showPrices(actor: Actor5e, sheet: HTMLElement): void {
  const reading = !actor.limited && casterOf(actor);
  if (reading) {
    replaceTrackers(reading, actor, sheet);
    priceSpells(reading, actor, sheet);
  } else clearPrices(sheet);
}
