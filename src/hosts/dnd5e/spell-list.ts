import type { CasterReading } from "../../play/reading";
import { slotAsSpell } from "../../rules/cast";
import { levelTag, priceTag } from "../../ui/price-tag";
import { replacesSlot } from "./claim";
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

function replacePips(reading: CasterReading, actor: Actor5e, sheet: HTMLElement): void {
  for (const pips of sheet.querySelectorAll<HTMLElement>('.items-section .pips[data-prop^="system.spells."]')) {
    const { level, type } = actor.system.spells[pips.dataset.prop?.split(".")[2] ?? ""] ?? {};
    if (level && replacesSlot(reading, slotAsSpell(level), type, level))
      pips.replaceChildren(levelTag(reading, level) ?? "");
  }
}

/** Puts prices or odds on the spells and in place of the pips. Running it again brings them up to date. */
export function showPrices(actor: Actor5e, sheet: HTMLElement): void {
  const reading = !actor.limited && casterOf(actor);
  if (!reading) return;
  replacePips(reading, actor, sheet);
  priceSpells(reading, actor, sheet);
}
