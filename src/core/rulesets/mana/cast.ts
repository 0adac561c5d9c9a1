import { casterLevelFor, highestLevel } from "../../model/caster";
import { secondsOf, whyNoTime, type CastingTime } from "../../model/casting-time";
import { countOf, listOf, type Choice, type Choices } from "../../model/choices";
import type { Spell } from "../../model/creature";
import { compact, fact, phrase, refuse, type Phrase } from "../../model/phrase";
import type { CastTerms, Quote } from "../../model/ruleset";
import { baseParameters } from "../../model/spell";
import { boostOffer, idleBoostRisks } from "../pools/boost";
import { quotePoints } from "../pools/point-cast";
import { attuned, attunement } from "./book";
import { pool } from "./pool";
import type { ManaChange, ManaContext } from "./state";

/** The casting time under the `prolonged` limitation, or why there is none. */
function prolonged(ctx: ManaContext, spell: Spell, level: number): CastingTime | Phrase {
  const { round, edition } = ctx.caster;
  const { time } = baseParameters(ctx, spell, level);
  if (!time) return whyNoTime(spell.time);
  if (time.unit === "reaction") return phrase("why.reaction");
  const seconds = secondsOf(time, round);
  if (edition === "5e")
    return seconds > round ? phrase("why.alreadySlow") : { amount: Math.max(2, level), unit: "round" };
  return seconds >= round ? phrase("why.alreadySlow") : { amount: time.amount, unit: "round" };
}

export function choices(ctx: ManaContext, spell: Spell, chosen: Choices): Choice[] {
  const { caster, options } = ctx;
  if (spell.level === 0 || spell.source !== "book") return [];
  const fifth = caster.edition === "5e";
  const unattuned = attunement(ctx).isPrepared(spell) ? undefined : phrase("why.unattuned");
  const headroom = fifth ? highestLevel(ctx) - chosen.level : Infinity;
  const slow = prolonged(ctx, spell, chosen.level);
  return compact<Choice>([
    options.mostBoosts > 0 && {
      ...boostOffer(ctx, spell),
      max: Math.min(options.mostBoosts, headroom),
      unavailable: unattuned ?? (headroom > 0 ? undefined : phrase("why.atHighest")),
    },
    options.mostLimits > 0 && {
      kind: "several",
      name: "limits",
      most: options.mostLimits,
      unavailable: unattuned,
      remember: true,
      items: compact([
        !fifth && { name: "reduced-power" },
        { name: "prolonged", unavailable: "code" in slow ? slow : undefined },
        { name: "condition" },
      ]),
    },
    listOf(chosen, "limits").includes("condition") && { kind: "text", name: "condition", remember: true },
  ]);
}

function refusalOf(ctx: ManaContext, spell: Spell, level: number, terms: CastTerms): Phrase | undefined {
  const highest = highestLevel(ctx, spell);
  const reach = ctx.caster.edition === "adnd" ? ctx.options.learnAbove.length : 0;
  if (level > highest + reach && !terms.anyLevel) return refuse("aboveHighest", { level, highest }).refusal;
  return attunement(ctx).knows(spell) ? undefined : refuse("unlearned", { spell: spell.name }).refusal;
}

export function quote(ctx: ManaContext, spell: Spell, chosen: Choices, terms: CastTerms): Quote<ManaChange> {
  const { caster, options } = ctx;
  const { level } = chosen;
  const isAttuned = attuned.isHeld(ctx, spell);
  const boost = countOf(chosen, "boost");
  const limits = listOf(chosen, "limits");
  const divisor = limits.includes("reduced-power") ? options.reducedPowerDivisor : 1;
  const slow = limits.includes("prolonged") ? prolonged(ctx, spell, level) : undefined;
  const circumstance = typeof chosen.condition === "string" ? chosen.condition.trim() : "";

  return quotePoints(
    ctx,
    pool(ctx),
    { spell, level, terms },
    {
      refusal: refusalOf(ctx, spell, level, terms),
      factor: isAttuned
        ? 1 + (options.boostPercent * boost - options.limitPercent * limits.length) / 100
        : options.freeMagicFactor,
      effect: {
        casterLevel: Math.max(1, Math.floor((casterLevelFor(caster, spell) + boost) / divisor)),
        extraScaling: caster.edition === "5e" ? boost : 0,
        ...(slow && "unit" in slow && { time: slow }),
      },
      facts: compact([!isAttuned && fact("magic", phrase("fact.freeMagic", { factor: options.freeMagicFactor }))]),
      risks: idleBoostRisks(ctx, spell, boost),
      aftermath: () => ({
        change: attuned.takeOver(ctx),
        lines: compact([
          !isAttuned && phrase("card.freeMagic"),
          limits.includes("condition") &&
            phrase(circumstance ? "card.condition" : "card.someCondition", { circumstance }),
        ]),
      }),
    },
  );
}
