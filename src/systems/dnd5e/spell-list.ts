import { groupBy } from "es-toolkit";
import type { Spell } from "../../core/model/creature";
import { slotAsSpell } from "../../core/model/spell";
import { isOurCast } from "../../core/service/queries";
import type { CasterSnapshot } from "../../core/service/reader";
import { quote } from "../../core/service/steps";
import { runtime } from "../../foundry/runtime";
import { priceTag, tagOf } from "../../ui/cast/price-tag";
import { coversPactMagic, idleLevelOf } from "./managed-cast";
import { castingActivity, readSpell, usesSlots } from "./spells";
import { isPact } from "./system";
import type { Actor5e } from "./types";

// Prices or odds on a sheet's spells, and in place of the slots that are never spent. The selectors fit both dnd5e's
// sheets and Tidy 5e's.

const SPELL_ROWS = ':is([data-item-list="spells"], [data-tab-contents-for="spellbook"]) [data-item-id]';
const TAG = ".unslotted-tag";

/** Marks slot counters for the style sheet to hide. Tidy keeps its markup between renders, so none is removed. */
const IDLE = "data-unslotted-idle";

/** An element that shows the price of a spell, or of a slot's level. */
interface Place {
  element: Element;
  spell: Spell;
}

function spellPlaces(snapshot: CasterSnapshot, actor: Actor5e, sheet: HTMLElement): Place[] {
  return [...sheet.querySelectorAll<HTMLElement>(SPELL_ROWS)].flatMap((row) => {
    // The rows of a spell's activities, inside its own, carry its id too.
    if (row.parentElement?.closest("[data-item-id]")) return [];
    const element = row.querySelector('.item-name, [data-tidy-sheet-part="item-name"]');
    const item = actor.items.get(row.dataset.itemId ?? "");
    const activity = item && usesSlots(item) && castingActivity(item);
    if (!element || !activity) return [];
    const spell = readSpell(item, activity);
    const isOurs = (!isPact(item.system.method) || coversPactMagic(snapshot)) && isOurCast(snapshot, spell);
    return isOurs ? [{ element, spell }] : [];
  });
}

/** Hides the counters of replaced slots, and gives the places where a level's price goes instead. */
function slotPlaces(snapshot: CasterSnapshot, actor: Actor5e, sheet: HTMLElement): Place[] {
  const places: Place[] = [];
  for (const counter of sheet.querySelectorAll<HTMLElement>(
    '.items-section .pips[data-prop^="system.spells."], [data-favorite-id], [data-tidy-section-key]',
  )) {
    const { prop, favoriteId, tidySectionKey } = counter.dataset;
    const level = idleLevelOf(snapshot, actor, prop?.split(".")[2] ?? favoriteId ?? tidySectionKey);
    counter.toggleAttribute(IDLE, level !== undefined);
    const element = prop ? counter : favoriteId && counter.querySelector(".primary");
    if (level && element) places.push({ element, spell: slotAsSpell(level) });
  }
  return places;
}

/** Under custom rules over slots, a tag that spoke only of the slot would repeat the pips. */
function saysOnlySlot(snapshot: CasterSnapshot, spell: Spell): boolean {
  if (snapshot.ruleset.pays(snapshot.ctx, spell, spell.level)) return false;
  const { tag, refusal } = quote(snapshot, spell, { level: spell.level });
  return refusal ? refusal.code === "refusal.noSlot" : tag?.code === "tag.slot";
}

function drawTag(snapshot: CasterSnapshot, { element, spell }: Place): void {
  const drawn = element.querySelector(TAG);
  const tag = saysOnlySlot(snapshot, spell) ? undefined : priceTag(snapshot, spell);
  if (tag && drawn?.isEqualNode(tag)) return;
  drawn?.remove();
  if (tag) element.append(tag);
}

/** Spells of one level and school, with one price and one reason to be refused, are affected by time alike. */
function likenessOf(snapshot: CasterSnapshot, spell: Spell): string {
  const { tag, refusal } = quote(snapshot, spell, { level: spell.level });
  return JSON.stringify([spell.level, spell.school, spell.source, tag, refusal?.code]);
}

/** Places that are alike, and what the first of them shows. */
interface Group {
  places: Place[];
  shown: string;
}

const shownFor = (snapshot: CasterSnapshot, [first]: Place[]) => JSON.stringify(first && tagOf(snapshot, first.spell));

const groupsBySheet = new WeakMap<HTMLElement, Group[]>();

function drawTags(snapshot: CasterSnapshot, places: Place[]): Group[] {
  for (const place of places) drawTag(snapshot, place);
  const alike = groupBy(places, ({ spell }) => likenessOf(snapshot, spell));
  return Object.values(alike).map((group) => ({ places: group, shown: shownFor(snapshot, group) }));
}

/** Runs after each render of a sheet. */
export function showPrices(actor: Actor5e, sheet: HTMLElement): void {
  const snapshot = !actor.limited && runtime.casters.casterOf(actor);
  const places = snapshot ? [...slotPlaces(snapshot, actor, sheet), ...spellPlaces(snapshot, actor, sheet)] : [];
  if (!snapshot) for (const counter of sheet.querySelectorAll(`[${IDLE}]`)) counter.removeAttribute(IDLE);

  const priced = new Set(places.map(({ element }) => element));
  for (const { element } of groupsBySheet.get(sheet)?.flatMap((group) => group.places) ?? []) {
    if (element.isConnected && !priced.has(element)) element.querySelector(TAG)?.remove();
  }
  groupsBySheet.set(sheet, snapshot ? drawTags(snapshot, places) : []);
}

/** Runs at each tick of the clock, so it quotes one spell of each group, and redraws only the groups that changed. */
export function refreshPrices(actor: Actor5e, sheet: HTMLElement): void {
  const groups = groupsBySheet.get(sheet);
  const snapshot = groups?.length && runtime.casters.casterOf(actor);
  if (!snapshot) return;
  const current = (group: Group) =>
    group.shown === shownFor(snapshot, group.places) ? [group] : drawTags(snapshot, group.places);
  groupsBySheet.set(sheet, groups.flatMap(current));
}
