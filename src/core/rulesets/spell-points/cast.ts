import { abilityFor, casterLevelFor, highestLevel } from "../../model/caster";
import { shorten, timePhrase, whyNoTime, type CastingTime } from "../../model/casting-time";
import { countOf, listOf, type Choice, type Choices } from "../../model/choices";
import type { Spell } from "../../model/creature";
import { compact, fact, phrase, refuse, type Phrase } from "../../model/phrase";
import { baseParameters } from "../../model/quote";
import type { Dice, Quote } from "../../model/ruleset";
import { range } from "../../model/tables";
import { quotePoints, type Aftermath } from "../pools/point-cast";
import { importSystemPrepared } from "../pools/preparation";
import { memoryOf } from "./book";
import { pool } from "./pool";
import type { SpellPointChange, SpellPointContext } from "./state";

export const overreaches = (ctx: SpellPointContext, spell: Spell, level: number): boolean =>
  level > highestLevel(ctx, spell);

const isFromBook = (ctx: SpellPointContext, spell: Spell, level: number): boolean =>
  overreaches(ctx, spell, level) || !memoryOf(ctx).isPrepared(spell);

/** The best row of casting specialisation that the caster meets. */
export function specialisation({ caster, options }: SpellPointContext) {
  const ranks = options.castingMastery ? options.castingRanks : [];
  const row = ranks.findLast(([level = 0, slots = 0]) => caster.level >= level && caster.castingSlots >= slots);
  const [, , castsPerTwoRounds = 0, perDie = 0, savePenalty = 0] = row ?? [];
  return { castsPerTwoRounds, perDie, savePenalty };
}

/** The casting time before any speed: doubled first, then lengthened by power. */
function unhurriedTime(ctx: SpellPointContext, spell: Spell, chosen: Choices): CastingTime | undefined {
  const { bookTimeFactor, powerPoints } = ctx.options;
  const { time } = baseParameters(ctx, spell, chosen.level);
  if (!time || time.unit === "reaction") return time;
  const factor = isFromBook(ctx, spell, chosen.level) ? bookTimeFactor : 1;
  return { ...time, amount: time.amount * factor + countOf(chosen, "boost") * powerPoints };
}

export function choices(ctx: SpellPointContext, spell: Spell, chosen: Choices): Choice[] {
  const { caster, options } = ctx;
  if (spell.source === "feature" || spell.level === 0) return [];
  const time = unhurriedTime(ctx, spell, chosen);
  const timeless = time ? time.unit === "reaction" && phrase("why.reaction") : whyNoTime(spell.time);
  const mostPower = Math.floor(caster.level / options.powerPoints);
  const spare = caster.level - countOf(chosen, "boost") * options.powerPoints;
  const mostSpeed = range(1, spare).findLast((steps) => shorten(time, steps, caster.edition)) ?? 0;
  const noSpeed = spare > 0 ? phrase("why.quickest") : phrase("why.noPointsSpare", { most: caster.level });
  return compact<Choice>([
    {
      kind: "count",
      name: "boost",
      max: mostPower,
      unavailable: timeless || (mostPower > 0 ? undefined : phrase("why.noPointsSpare", { most: caster.level })),
    },
    { kind: "count", name: "speed", max: mostSpeed, unavailable: timeless || (mostSpeed > 0 ? undefined : noSpeed) },
    { kind: "several", name: "extra", most: 2, items: [{ name: "save" }, { name: "damage" }] },
    needsReadMagic(ctx, spell) && { kind: "toggle", name: "readMagic" },
  ]);
}

const needsReadMagic = (ctx: SpellPointContext, spell: Spell): boolean =>
  spell.source === "book" && !memoryOf(ctx).knows(spell) && !ctx.caster.readsMagic;

function refusalOf(ctx: SpellPointContext, spell: Spell, chosen: Choices, time?: CastingTime): Phrase | undefined {
  const { level } = chosen;
  if (spell.source === "feature" && overreaches(ctx, spell, level)) {
    return refuse("aboveHighest", { level, highest: highestLevel(ctx, spell) }).refusal;
  }
  if (time?.unit === "reaction" && isFromBook(ctx, spell, level)) return refuse("bookReaction").refusal;
  return needsReadMagic(ctx, spell) && !chosen.readMagic
    ? refuse("readMagic", { spell: spell.name }).refusal
    : undefined;
}

function overreach({ caster, options }: SpellPointContext, spell: Spell, level: number) {
  const ability = abilityFor(caster, spell);
  const { fizzlePercent: fizzle } = options;
  const loss = Math.min(100, options.lossPercent * level);
  const values = { fizzle, loss, both: (fizzle * loss) / 100, ability: phrase(`ability.${ability}`) };
  return {
    fact: fact("overreach", phrase("fact.fizzle", values)),
    risk: phrase("risk.overreach", values),
    async roll(dice: Dice): Promise<Aftermath<SpellPointChange>> {
      const fails = async (label: string, percent: number) =>
        (await dice.roll("1d100", phrase(label, { percent }))).total <= percent;
      if (!(await fails("roll.fizzle", fizzle)))
        return { lines: [phrase("card.overreach.held")], result: { fizzled: false } };
      const drained = await fails("roll.loss", loss);
      return {
        toll: drained ? { ability } : undefined,
        lines: [phrase(drained ? "card.overreach.drained" : "card.overreach.fizzled", { ability: values.ability })],
        result: { fizzled: true, goesOff: false },
      };
    },
  };
}

export function quote(ctx: SpellPointContext, spell: Spell, chosen: Choices): Quote<SpellPointChange> {
  const { caster, options } = ctx;
  const { level } = chosen;
  const [boost, speed, extra] = [countOf(chosen, "boost"), countOf(chosen, "speed"), listOf(chosen, "extra")];
  const danger = overreaches(ctx, spell, level) ? overreach(ctx, spell, level) : undefined;
  const fromBook = isFromBook(ctx, spell, level);
  const time = shorten(unhurriedTime(ctx, spell, chosen), speed, caster.edition);
  const mastery = spell.source === "feature" ? { perDie: 0, savePenalty: 0 } : specialisation(ctx);
  const wait = timePhrase({ amount: speed, unit: "round" });

  return quotePoints(ctx, pool(ctx), spell, level, {
    refusal: refusalOf(ctx, spell, chosen, time),
    factor: (danger ? options.overreachFactor : 1) * (options.totalFactors[extra.length - 1] ?? 1),
    surcharge: boost * options.powerPoints + speed,
    effect: {
      casterLevel: casterLevelFor(caster, spell) + boost,
      extraScaling: caster.edition === "5e" ? boost : 0,
      savePenalty: Math.max(mastery.savePenalty, extra.includes("save") ? options.totalSavePenalty : 0),
      perDie: mastery.perDie + (extra.includes("damage") ? options.totalPerDie : 0),
      time,
    },
    facts: compact([fromBook && fact("magic", phrase("fact.fromBook")), speed > 0 && fact("wait", wait), danger?.fact]),
    risks: compact([danger?.risk]),
    async aftermath(dice) {
      const after = await danger?.roll(dice);
      const memory = memoryOf(ctx);
      return {
        result: { fizzled: false },
        ...after,
        change: {
          ...importSystemPrepared(ctx, (each) => memory.capacity(each)),
          timers: speed > 0 ? { wait: { left: speed * caster.round } } : undefined,
        },
        lines: compact([
          fromBook && phrase("card.fromBook"),
          ...(after?.lines ?? []),
          speed > 0 && phrase("card.wait", { wait }),
        ]),
      };
    },
  });
}
