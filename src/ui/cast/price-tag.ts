import { createMemo } from "../../foundry/memo";
import { say } from "../../foundry/i18n";
import type { CasterReading } from "../../core/service/reader";
import { quote } from "../../core/service/steps";
import { slotAsSpell, takesOver } from "../../core/model/quote";
import type { Spell } from "../../core/model/creature";
import { note, type Note } from "../../core/model/phrase";

/** A spell list says the same few things on every row, and putting them into words is its largest cost. */
const phrases = createMemo<string>();

const phrase = (words: Note | string): string => phrases(JSON.stringify(words), () => say(words));

/** A spell's price or odds, if we pay for it. */
export function tagOf(reading: CasterReading, spell: Spell, level = spell.level) {
  if (!takesOver(reading.ruleset, reading.scene, spell, level)) return undefined;
  const { tag, refusal } = quote(reading, spell, { level });
  return { text: phrase(tag ?? note("tag.unavailable")), why: refusal && phrase(refusal) };
}

export function priceTag(reading: CasterReading, spell: Spell, level?: number): HTMLElement | undefined {
  const tag = tagOf(reading, spell, level);
  if (!tag) return undefined;
  const element = document.createElement("span");
  element.className = `unslotted unslotted-tag${tag.why ? " is-closed" : ""}`;
  element.textContent = tag.text;
  if (tag.why) element.title = tag.why;
  return element;
}

/** The price or odds of an ordinary spell of this level, for where its slots were shown. */
export const levelTag = (reading: CasterReading, level: number): HTMLElement | undefined =>
  priceTag(reading, slotAsSpell(level));
