import { abilityFor, casterLevelFor, highestLevel, scoreOf } from "../../model/caster";
import { shorten, timePhrase, whyNoTime, type CastingTime } from "../../model/casting-time";
import { countOf, listOf, type Choice, type Choices } from "../../model/choices";
import type { Spell } from "../../model/creature";
import { compact, fact, phrase, refuse, type Phrase } from "../../model/phrase";
import type { CastTerms, CheckPreview, Dice, Quote } from "../../model/ruleset";
import { baseParameters } from "../../model/spell";
import { range } from "../../model/tables";
import { boostOffer, idleBoostRisks } from "../pools/boost";
import { quotePoints, type Aftermath } from "../pools/point-cast";
import { memorised, preparationOf } from "./book";
import { pool } from "./pool";
import type { SpellPointChange, SpellPointContext } from "./state";

export const overreaches = (ctx: SpellPointContext, spell: Spell, level: number): boolean =>
  level > highestLevel(ctx, spell);

const isFromBook = (ctx: SpellPointContext, spell: Spell, level: number): boolean =>
  overreaches(ctx, spell, level) || !preparationOf(ctx).isPrepared(spell);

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
      ...boostOffer(ctx, spell),
      max: mostPower,
      unavailable: timeless || (mostPower > 0 ? undefined : phrase("why.noPointsSpare", { most: caster.level })),
    },
    {
      kind: "count",
      name: "speed",
      rare: true,
      max: mostSpeed,
      unavailable: timeless || (mostSpeed > 0 ? undefined : noSpeed),
    },
    {
      kind: "several",
      name: "extra",
      most: 2,
      irrelevant: spell.hasSave === false && spell.hasDamage === false,
      items: [
        { name: "save", irrelevant: spell.hasSave === false },
        { name: "damage", irrelevant: spell.hasDamage === false },
      ],
    },
    needsReadMagic(ctx, spell) && { kind: "toggle", name: "readMagic" },
  ]);
}

const needsReadMagic = (ctx: SpellPointContext, spell: Spell): boolean =>
  spell.source === "book" && !preparationOf(ctx).knows(spell) && !ctx.caster.readsMagic;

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

function overreach(ctx: SpellPointContext, spell: Spell, level: number) {
  const { caster, options } = ctx;
  const key = abilityFor(caster, spell);
  const ability = phrase(`ability.${key}`);
  const { fizzlePercent: fizzle } = options;
  const loss = Math.min(100, options.lossPercent * level);
  const name = phrase("roll.overreach");
  const check: CheckPreview = {
    name,
    formula: "1d100",
    faces: 100,
    target: fizzle + 1,
    chance: 1 - fizzle / 100,
    stakes: [phrase("stake.overreach", { loss, ability })],
  };
  return {
    check,
    risk: phrase("risk.overreach", { fizzle, loss, both: (fizzle * loss) / 100, ability }),
    async roll(dice: Dice): Promise<Aftermath<SpellPointChange>> {
      const fails = async (label: Phrase, percent: number) =>
        (await dice.roll("1d100", label, {}, { target: percent + 1 })).total <= percent;
      if (!(await fails(name, fizzle))) return { lines: [phrase("card.overreach.held")], verdict: "passed" };
      const verdict = (await fails(phrase("roll.keepAbility", { ability }), loss)) ? "drained" : "fizzled";
      const scores = { ...caster.scores, [key]: scoreOf(caster, key) - 1 };
      return {
        verdict,
        lines: [phrase(`card.overreach.${verdict}`, { ability })],
        result: { fizzled: true, goesOff: false },
        ...(verdict === "drained" && {
          actorCost: { ability: key },
          pool: pool({ ...ctx, caster: { ...caster, scores } }),
        }),
      };
    },
  };
}

export function quote(
  ctx: SpellPointContext,
  spell: Spell,
  chosen: Choices,
  terms: CastTerms,
): Quote<SpellPointChange> {
  const { caster, options } = ctx;
  const { level } = chosen;
  const [boost, speed, extra] = [countOf(chosen, "boost"), countOf(chosen, "speed"), listOf(chosen, "extra")];
  const danger = overreaches(ctx, spell, level) ? overreach(ctx, spell, level) : undefined;
  const fromBook = isFromBook(ctx, spell, level);
  const time = shorten(unhurriedTime(ctx, spell, chosen), speed, caster.edition);
  const wait = speed > 0 && phrase("card.wait", { wait: timePhrase({ amount: speed, unit: "round" }) });

  return quotePoints(
    ctx,
    pool(ctx),
    { spell, level, terms },
    {
      refusal: refusalOf(ctx, spell, chosen, time),
      factor: (danger ? options.overreachFactor : 1) * (options.totalFactors[extra.length - 1] ?? 1),
      surcharge: boost * options.powerPoints + speed,
      effect: {
        casterLevel: casterLevelFor(caster, spell) + boost,
        extraScaling: caster.edition === "5e" ? boost : 0,
        savePenalty: extra.includes("save") ? options.totalSavePenalty : 0,
        perDie: extra.includes("damage") ? options.totalPerDie : 0,
        time,
      },
      facts: compact([fromBook && fact("magic", phrase("fact.fromBook"))]),
      checks: compact([danger?.check]),
      stakes: compact([wait]),
      risks: compact([danger?.risk, ...idleBoostRisks(ctx, spell, boost)]),
      async aftermath(dice) {
        const after = await danger?.roll(dice);
        return {
          result: { fizzled: false },
          ...after,
          change: { ...memorised.takeOver(ctx), timers: wait ? { wait: { left: speed * caster.round } } : undefined },
          lines: compact([fromBook && phrase("card.fromBook"), ...(after?.lines ?? []), wait]),
        };
      },
    },
  );
}
