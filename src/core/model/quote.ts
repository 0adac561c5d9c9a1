import { quoteWithRules, ruleChoices, rulesFor, type RulesQuote } from "../custom-rules/cast";
import { cannotCast } from "./can-act";
import { boosted, parameterLines, specialised } from "./cast-parameters";
import { anyClassFor, classFor, highestLevel } from "./caster";
import { secondsOf } from "./casting-time";
import { checkChoices, choosesIrrelevant, type Choice, type Choices } from "./choices";
import { closureRefusal } from "./closing";
import type { Spell } from "./creature";
import { addHarm, bearableHarm, harmRisks } from "./harm";
import { mergeOutcomes } from "./outcome";
import { compact, phrase, refuse, type Refused } from "./phrase";
import { freeQuote, slotQuote } from "./plain-quotes";
import { pointsOf } from "./points";
import type { CastParameters, CastTerms, Outcome, Quote, RuleContext, Ruleset } from "./ruleset";
import { MORTAL } from "./shared-state";
import { isSpellLevel } from "./spell";
import { fatigueAfter, isTiring, mortalRisk, tire } from "./strain";
import { range, TOP_SPELL_LEVEL } from "./tables";

/** A cast under any ruleset: what pays for it, then custom rules, then fatigue. `quoteCast` puts them together. */

const rulesetPays = (ruleset: Ruleset, ctx: RuleContext, spell: Spell, level: number): boolean =>
  !!classFor(ctx.caster, spell) && ruleset.pays(ctx, spell, level);

const isUnderRules = (ctx: RuleContext, spell: Spell, level: number): boolean =>
  rulesFor(ctx, spell, level).length > 0 || (spell.source === "book" && !!closureRefusal(ctx, spell, level));

/** A ruleset's fatigue spares the spells that it leaves to slots. */
function tires(ruleset: Ruleset, ctx: RuleContext, spell: Spell, level: number): boolean {
  if (!isTiring(ctx, spell, level) || !classFor(ctx.caster, spell)) return false;
  return level === 0 || ruleset.keepsSlots === true || ruleset.pays(ctx, spell, level);
}

/** Whether the module handles this cast. If not, the system does as it always has. */
export function handlesCast(ruleset: Ruleset, ctx: RuleContext, spell: Spell, level = spell.level): boolean {
  if (!classFor(ctx.caster, spell)) return !!anyClassFor(ctx.caster, spell) && isUnderRules(ctx, spell, level);
  // An unreadable level is taken over so that it can be refused.
  if (!isSpellLevel(level) || ruleset.pays(ctx, spell, level)) return true;
  if (spell.source !== "book") return false;
  if (isUnderRules(ctx, spell, level) || tires(ruleset, ctx, spell, level)) return true;
  // A free cantrip needs no entry, but it still may not spend an AD&D slot.
  if (level === 0 && ctx.caster.edition === "adnd" && !ruleset.keepsSlots) return true;
  return !!cannotCast(ctx);
}

/** The levels that a dialog offers. Only fifth edition upcasts. */
export function castLevels(ctx: RuleContext, spell: Spell): number[] {
  if (ctx.caster.edition !== "5e" || spell.level === 0) return [spell.level];
  const highest = highestLevel(ctx);
  const isInReach = (level: number) =>
    level <= highest || rulesFor(ctx, spell, level).some(({ above = 0 }) => level <= highest + above);
  return [spell.level, ...range(spell.level + 1, TOP_SPELL_LEVEL).filter(isInReach)];
}

export function offeredChoices(ruleset: Ruleset, ctx: RuleContext, spell: Spell, choices: Choices): Choice[] {
  const { level } = choices;
  if (!isSpellLevel(level)) return [];
  const ritual: Choice[] = spell.ritual ? [{ kind: "toggle", name: "ritual" }] : [];
  if (choices.free || choices.ritual) return ritual;
  const own = rulesetPays(ruleset, ctx, spell, level) ? (ruleset.choices?.(ctx, spell, choices) ?? []) : [];
  return [...ritual, ...own, ...ruleChoices(ruleset, ctx, spell, level)];
}

const isWithinReach = (ctx: RuleContext, spell: Spell, level: number): boolean =>
  level <= Math.max(ctx.gm || spell.ownUse ? spell.level : 0, highestLevel(ctx, spell));

/** Whether this user may cast it at no cost. */
export const mayWaive = (ctx: RuleContext, spell: Spell, level: number): boolean =>
  (ctx.gm || ctx.options.playersNoCost) && isWithinReach(ctx, spell, level);

function checkLevel({ caster }: RuleContext, spell: Spell, { level, ritual }: Choices): Refused | undefined {
  if (!isSpellLevel(spell.level) || !isSpellLevel(level)) return refuse("unreadableLevel", { spell: spell.name });
  const fixed = caster.edition === "adnd" || spell.level === 0 || ritual;
  const isWrong = level < spell.level || (fixed && level !== spell.level);
  return isWrong ? refuse("wrongLevel", { spell: spell.name, level }) : undefined;
}

/** What pays: the ruleset, the system's slot, or for a cantrip nothing. */
function payment(ruleset: Ruleset, ctx: RuleContext, spell: Spell, choices: Choices, terms: CastTerms): Quote {
  const { level } = choices;
  const isCharged = level === 0 && !!terms.extraCost && pointsOf(ruleset, ctx).max > 0;
  if (isCharged || rulesetPays(ruleset, ctx, spell, level)) return ruleset.quote(ctx, spell, choices, terms);
  return level > 0 ? slotQuote(ctx, spell, level, terms) : freeQuote(ctx, spell, level);
}

/** A ritual, or No cost. Neither has a price, a check, custom rules or fatigue, and neither lifts a limit. */
function quoteUnpaid(ruleset: Ruleset, ctx: RuleContext, spell: Spell, { level, ritual }: Choices): Quote {
  if (!isWithinReach(ctx, spell, level)) return refuse("aboveHighest", { level, highest: highestLevel(ctx, spell) });
  if (ritual) return freeQuote(ctx, { ...spell, time: "" }, level, phrase("card.ritual"));
  if (!mayWaive(ctx, spell, level)) return refuse("noCostIsGms");
  const free = freeQuote(ctx, spell, level, phrase("card.waived"));
  if (ctx.gm || spell.ownUse) return free;
  const { refusal } = closureRefusal(ctx, spell, level) ?? payment(ruleset, ctx, spell, { level }, { waived: true });
  return refusal ? { refusal } : free;
}

function quotePaid(ruleset: Ruleset, ctx: RuleContext, spell: Spell, choices: Choices): RulesQuote {
  const pay = (terms: CastTerms) => payment(ruleset, ctx, spell, choices, terms);
  return closureRefusal(ctx, spell, choices.level) ?? quoteWithRules(ruleset, ctx, spell, choices, pay);
}

/** Marks the outcome as a cast, and starts the countdown of one that takes more than a round. */
function asCast(outcome: Outcome, ctx: RuleContext, level: number): Outcome {
  const { change, actorCost, result, lines = [] } = outcome;
  const left = result?.time && result.goesOff ? secondsOf(result.time, ctx.caster.round) : 0;
  const timers = left > ctx.caster.round ? { ...change.timers, casting: { left } } : change.timers;
  // Several parts may each have taken what was left, and Undo must give back only what went.
  const bearable = bearableHarm(ctx);
  const { hp, exhaustion } = addHarm(actorCost, bearable, Math.min);
  const isKilled = exhaustion > 0 && exhaustion === bearable.exhaustion;
  const isDown = hp > 0 && hp === bearable.hp;
  return mergeOutcomes(
    {
      ...outcome,
      change: { cast: level, ...change, timers, ...(isKilled && { dead: true }) },
      actorCost: { ...actorCost, hp: actorCost?.hp && hp, exhaustion },
      lines: lines.length > 0 ? lines : [phrase("card.free")],
    },
    { verdict: isKilled ? "died" : isDown ? "collapsed" : undefined },
  );
}

/** The one quote behind the dialog, the spell list, the API, the lab and the charge. */
export function quoteCast(ruleset: Ruleset, ctx: RuleContext, spell: Spell, choices: Choices): Quote {
  const { level } = choices;
  const offered = offeredChoices(ruleset, ctx, spell, choices);
  const refused = checkLevel(ctx, spell, choices) ?? checkChoices(offered, choices);
  if (refused) return refused;

  const isPaid = !choices.free && !choices.ritual;
  const { added, ...quote }: RulesQuote = (isPaid ? quotePaid : quoteUnpaid)(ruleset, ctx, spell, choices);
  const isSpecialised = spell.source !== "feature" && !ruleset.keepsSlots;
  const adjust = (cast: CastParameters) =>
    boosted(ctx, isSpecialised ? specialised(ctx, cast) : cast, added?.boost ?? 0, added?.saveDc ?? 0);
  const effect = quote.effect && adjust(quote.effect);
  const strain =
    effect && isPaid && tires(ruleset, ctx, spell, level)
      ? fatigueAfter(ctx, level + effect.extraScaling, pointsOf(ruleset, ctx))
      : 0;
  const preview = { effect, fatigue: Math.max(strain, quote.fatigue ?? 0) || undefined };

  const unable = cannotCast(ctx);
  if (unable) return { tag: quote.tag, brief: quote.brief, cost: quote.cost, ...unable };
  if (quote.refusal) return { ...quote, ...preview };
  const isMortal = Math.max(strain, added?.worstFatigue ?? 0) >= MORTAL;
  return {
    ...quote,
    ...preview,
    risks: compact([...(quote.risks ?? []), ...harmRisks(ctx, quote.harm ?? {}), isMortal && mortalRisk(ctx)]),
    async resolve(dice) {
      const { fatigue = 0, ...paid }: Outcome & { fatigue?: number } = await quote.resolve(dice);
      const result = paid.result && { ...paid.result, ...adjust(paid.result) };
      const lines = compact([
        ...(result?.goesOff ? parameterLines(ctx, spell, result) : []),
        choosesIrrelevant(offered, choices) && phrase("card.noUse"),
      ]);
      const category = Math.max(strain, fatigue);
      const body = { ...ctx.body, burnout: ctx.body.burnout + (paid.change.burnout ?? 0) };
      const tired = category > 0 ? await tire({ ...ctx, body }, category, dice) : {};
      return asCast(mergeOutcomes({ ...paid, result }, { lines }, tired), ctx, level);
    },
  };
}
