import { plainEffect } from "../../model/quote";
import { abilityFor, casterLevelFor, highestLevel } from "../../model/caster";
import { shorten, timeNote, whyNoTime, type CastingTime } from "../../model/casting-time";
import { countOf, listOf, type Choice, type Choices } from "../../model/choices";
import type { Spell } from "../../model/creature";
import { fact, note, present, refuse, type Note } from "../../model/phrase";
import { adoptSeed } from "../pools/preparation";
import { quotePoints, type Aftermath } from "../pools/point-cast";
import type { Dice, Quote } from "../../model/ruleset";
import { range } from "../../model/tables";
import { memoryOf } from "./book";
import { pool } from "./pool";
import type { SpellPointChange, SpellPointScene } from "./state";

export const overreaches = (scene: SpellPointScene, spell: Spell, level: number): boolean =>
  level > highestLevel(scene, spell);

const isFromBook = (scene: SpellPointScene, spell: Spell, level: number): boolean =>
  overreaches(scene, spell, level) || !memoryOf(scene).holds(spell);

/** The best row of casting specialisation that the caster meets. */
export function specialisation({ caster, options }: SpellPointScene) {
  const ranks = options.castingMastery ? options.castingRanks : [];
  const row = ranks.findLast(([level = 0, slots = 0]) => caster.level >= level && caster.castingSlots >= slots);
  const [, , castsPerTwoRounds = 0, perDie = 0, savePenalty = 0] = row ?? [];
  return { castsPerTwoRounds, perDie, savePenalty };
}

/** The casting time before any speed: doubled first, then lengthened by power. */
function unhurriedTime(scene: SpellPointScene, spell: Spell, chosen: Choices): CastingTime | undefined {
  const { bookTimeFactor, powerPoints } = scene.options;
  const { time } = plainEffect(scene, spell, chosen.level);
  if (!time || time.unit === "reaction") return time;
  const factor = isFromBook(scene, spell, chosen.level) ? bookTimeFactor : 1;
  return { ...time, amount: time.amount * factor + countOf(chosen, "boost") * powerPoints };
}

export function choices(scene: SpellPointScene, spell: Spell, chosen: Choices): Choice[] {
  const { caster, options } = scene;
  if (spell.source === "feature" || spell.level === 0) return [];
  const time = unhurriedTime(scene, spell, chosen);
  const timeless = time ? time.unit === "reaction" && note("why.reaction") : whyNoTime(spell.time);
  const mostPower = Math.floor(caster.level / options.powerPoints);
  const spare = caster.level - countOf(chosen, "boost") * options.powerPoints;
  const mostSpeed = range(1, spare).findLast((steps) => shorten(time, steps, caster.edition)) ?? 0;
  const noSpeed = spare > 0 ? note("why.quickest") : note("why.noPointsSpare", { most: caster.level });
  return present<Choice>([
    {
      kind: "count",
      name: "boost",
      max: mostPower,
      unavailable: timeless || (mostPower > 0 ? undefined : note("why.noPointsSpare", { most: caster.level })),
    },
    { kind: "count", name: "speed", max: mostSpeed, unavailable: timeless || (mostSpeed > 0 ? undefined : noSpeed) },
    { kind: "several", name: "extra", most: 2, items: [{ name: "save" }, { name: "damage" }] },
    needsReadMagic(scene, spell) && { kind: "toggle", name: "readMagic" },
  ]);
}

const needsReadMagic = (scene: SpellPointScene, spell: Spell): boolean =>
  spell.source === "book" && !memoryOf(scene).knows(spell) && !scene.caster.readsMagic;

function refusalOf(scene: SpellPointScene, spell: Spell, chosen: Choices, time?: CastingTime): Note | undefined {
  const { level } = chosen;
  if (spell.source === "feature" && overreaches(scene, spell, level)) {
    return refuse("aboveHighest", { level, highest: highestLevel(scene, spell) }).refusal;
  }
  if (time?.unit === "reaction" && isFromBook(scene, spell, level)) return refuse("bookReaction").refusal;
  return needsReadMagic(scene, spell) && !chosen.readMagic
    ? refuse("readMagic", { spell: spell.name }).refusal
    : undefined;
}

function overreach({ caster, options }: SpellPointScene, spell: Spell, level: number) {
  const ability = abilityFor(caster, spell);
  const { fizzlePercent: fizzle } = options;
  const loss = Math.min(100, options.lossPercent * level);
  const values = { fizzle, loss, both: (fizzle * loss) / 100, ability: note(`ability.${ability}`) };
  return {
    fact: fact("overreach", note("fact.fizzle", values)),
    risk: note("risk.overreach", values),
    async roll(dice: Dice): Promise<Aftermath<SpellPointChange>> {
      const fails = async (label: string, percent: number) =>
        (await dice.roll("1d100", note(label, { percent }))).total <= percent;
      if (!(await fails("roll.fizzle", fizzle)))
        return { lines: [note("card.overreach.held")], result: { fizzled: false } };
      const drained = await fails("roll.loss", loss);
      return {
        toll: drained ? { ability } : undefined,
        lines: [note(drained ? "card.overreach.drained" : "card.overreach.fizzled", { ability: values.ability })],
        result: { fizzled: true, goesOff: false },
      };
    },
  };
}

export function quote(scene: SpellPointScene, spell: Spell, chosen: Choices): Quote<SpellPointChange> {
  const { caster, options } = scene;
  const { level } = chosen;
  const [boost, speed, extra] = [countOf(chosen, "boost"), countOf(chosen, "speed"), listOf(chosen, "extra")];
  const danger = overreaches(scene, spell, level) ? overreach(scene, spell, level) : undefined;
  const fromBook = isFromBook(scene, spell, level);
  const time = shorten(unhurriedTime(scene, spell, chosen), speed, caster.edition);
  const mastery = spell.source === "feature" ? { perDie: 0, savePenalty: 0 } : specialisation(scene);
  const wait = timeNote({ amount: speed, unit: "round" });

  return quotePoints(scene, pool(scene), spell, level, {
    refusal: refusalOf(scene, spell, chosen, time),
    factor: (danger ? options.overreachFactor : 1) * (options.totalFactors[extra.length - 1] ?? 1),
    surcharge: boost * options.powerPoints + speed,
    effect: {
      casterLevel: casterLevelFor(caster, spell) + boost,
      extraScaling: caster.edition === "5e" ? boost : 0,
      savePenalty: Math.max(mastery.savePenalty, extra.includes("save") ? options.totalSavePenalty : 0),
      perDie: mastery.perDie + (extra.includes("damage") ? options.totalPerDie : 0),
      time,
    },
    facts: present([fromBook && fact("magic", note("fact.fromBook")), speed > 0 && fact("wait", wait), danger?.fact]),
    risks: present([danger?.risk]),
    async aftermath(dice) {
      const after = await danger?.roll(dice);
      const memory = memoryOf(scene);
      return {
        result: { fizzled: false },
        ...after,
        change: {
          ...adoptSeed(scene, (each) => memory.places(each)),
          timers: speed > 0 ? { wait: { left: speed * caster.round } } : undefined,
        },
        lines: present([
          fromBook && note("card.fromBook"),
          ...(after?.lines ?? []),
          speed > 0 && note("card.wait", { wait }),
        ]),
      };
    },
  });
}
