import { highestLevel } from "./caster";
import type { Spell } from "./creature";
import { phrase, refuse, type Phrase, type Refused } from "./phrase";
import type { CastTerms, Quote, RuleContext } from "./ruleset";
import { baseParameters } from "./spell";

/** Quotes for casts that take no points and no check. */

export function levelRefusal(ctx: RuleContext, spell: Spell, level: number, terms: CastTerms): Refused | undefined {
  const highest = highestLevel(ctx, spell);
  return level > highest && !terms.anyLevel ? refuse("aboveHighest", { level, highest }) : undefined;
}

export function freeQuote(ctx: RuleContext, spell: Spell, level: number, ...lines: Phrase[]): Quote {
  const effect = baseParameters(ctx, spell, level);
  return {
    tag: phrase("tag.free"),
    brief: phrase("tag.free"),
    cost: 0,
    effect,
    resolve: () => ({ change: {}, lines, result: { ...effect, cost: 0, goesOff: true } }),
  };
}

const hasSlot = ({ caster: { slotsLeft } }: RuleContext, spell: Spell, level: number): boolean =>
  spell.hasSlot ?? (slotsLeft ? (slotsLeft[level - 1] ?? 0) > 0 : spell.prepared);

/** A cast that the system's own slot pays for. */
export function slotQuote(ctx: RuleContext, spell: Spell, level: number, terms: CastTerms): Quote {
  const tooHigh = levelRefusal(ctx, spell, level, terms);
  if (terms.waived) return tooHigh ?? freeQuote(ctx, spell, level);
  const effect = baseParameters(ctx, spell, level);
  if (!hasSlot(ctx, spell, level)) {
    const tag = phrase("tag.noSlot");
    return tooHigh ?? { tag, brief: tag, effect, short: true, ...refuse("noSlot", { spell: spell.name, level }) };
  }
  const tag = phrase("tag.slot");
  const lines = [phrase("card.slot", { level })];
  const result = { ...effect, goesOff: true, spendsSlot: true };
  return { tag, brief: tag, effect, spendsSlot: true, resolve: () => ({ change: {}, lines, result }) };
}
