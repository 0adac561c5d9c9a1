import type { Spell } from "../../core/model/creature";
import { phrase } from "../../core/model/phrase";
import { handlesCast } from "../../core/model/quote";
import type { CasterSnapshot } from "../../core/service/reader";
import { quote } from "../../core/service/steps";
import { localize } from "../../foundry/i18n";

/** A spell's price or odds, if we pay for it. */
export function tagOf(snapshot: CasterSnapshot, spell: Spell, level = spell.level) {
  if (!handlesCast(snapshot.ruleset, snapshot.ctx, spell, level)) return undefined;
  const { tag, refusal } = quote(snapshot, spell, { level });
  return { text: localize(tag ?? phrase("tag.unavailable")), why: refusal && localize(refusal) };
}

export function priceTag(snapshot: CasterSnapshot, spell: Spell, level?: number): HTMLElement | undefined {
  const tag = tagOf(snapshot, spell, level);
  if (!tag) return undefined;
  const element = document.createElement("span");
  element.className = `unslotted unslotted-tag${tag.why ? " is-closed" : ""}`;
  element.textContent = tag.text;
  if (tag.why) element.title = tag.why;
  return element;
}
