import { highestLevel } from "../../model/caster";
import type { Choice, Choices } from "../../model/choices";
import { closedRefusal } from "../../model/closing";
import type { Spell } from "../../model/creature";
import { harmOutcome, harmRefusal } from "../../model/harm";
import { chancePercent, compact, fact, phrase, refuse, type Phrase } from "../../model/phrase";
import { freeQuote, levelRefusal } from "../../model/plain-quotes";
import type { CastTerms, Outcome, Preview, Quote } from "../../model/ruleset";
import { isRunning } from "../../model/shared-state";
import { baseParameters, shortName } from "../../model/spell";
import { range } from "../../model/tables";
import {
  bandAt,
  chanceOf,
  checkedLevels,
  checkFor,
  formulaOf,
  groupFor,
  groupPhrase,
  isClosed,
  rollCheck,
} from "./check";
import type { CheckChange, CheckContext, CheckGroup } from "./state";

const BURNOUT = { exhaustion: 1 };

const isDaily = ({ options }: CheckContext, level: number): boolean => level >= options.dailyFrom;

/** The band that an academic cast checks against, if the caster has one. */
const standardGroup = (ctx: CheckContext, level: number): CheckGroup | undefined =>
  checkedLevels(ctx).some((each) => bandAt(ctx, each) === "standard") ? { id: "standard", level } : undefined;

/** Whether the first turn of this very cast was taken last round. */
const isBuilt = ({ body }: CheckContext, spell: Spell, level: number): boolean =>
  body.timers.building?.label === shortName(spell.name) && body.timers.building.amount === level;

function sorceryObstacle(ctx: CheckContext, level: number): Phrase | undefined {
  const price = ctx.options.sorceryPrices[level - 1];
  const points = ctx.caster.sorceryPoints ?? 0;
  if (price === undefined) return phrase("why.sorceryLevel");
  if (isRunning(ctx.body, "sorcery")) return phrase("why.sorceryOnce");
  return price > points ? phrase("why.sorceryShort", { price, points }) : undefined;
}

function academicObstacle(ctx: CheckContext, level: number): Phrase | undefined {
  const standard = standardGroup(ctx, level);
  return !standard || isClosed(ctx, standard) ? phrase("why.noStandardBand") : undefined;
}

export function choices(ctx: CheckContext, spell: Spell, { level }: Choices): Choice[] {
  const { caster, options } = ctx;
  if (level === 0 || isDaily(ctx, level)) return [];
  const hard = options.style === "bands" && bandAt(ctx, level) === "hard";
  const closed = isClosed(ctx, groupFor(ctx, spell, level));
  const studious = options.academic && caster.classes.some(({ calling }) => calling === "wizard");
  return compact<Choice>([
    caster.sorceryPoints !== undefined &&
      spell.source === "book" && {
        kind: "toggle",
        name: "sorcery",
        rare: !closed,
        unavailable: sorceryObstacle(ctx, level),
      },
    studious &&
      hard &&
      spell.source === "book" && {
        kind: "toggle",
        name: "academic",
        unavailable: academicObstacle(ctx, level),
        irrelevant: isBuilt(ctx, spell, level),
      },
    {
      kind: "toggle",
      name: "burnout",
      irrelevant: !options.burnout || !closed,
      unavailable: harmRefusal(ctx, BURNOUT)?.refusal,
    },
  ]);
}

/** The open ways to cast a closed spell, the cheapest first. */
function alternativesTo(ctx: CheckContext, spell: Spell, chosen: Choices): NonNullable<Preview["alternatives"]> {
  const higher = ctx.caster.edition === "5e" ? range(chosen.level + 1, highestLevel(ctx)) : [];
  const level = higher.find((each) => !quoteAsChosen(ctx, spell, { level: each }, {}).refusal);
  const toggles = choices(ctx, spell, chosen).filter(
    (each) => each.kind === "toggle" && !each.irrelevant && !each.unavailable,
  );
  const price = ctx.options.sorceryPrices[chosen.level - 1] ?? 0;
  return compact<NonNullable<Preview["alternatives"]>[number]>([
    level && { label: phrase("way.upcast", { level }), choices: { level } },
    ...toggles.map(({ name }) => ({ label: phrase(`way.${name}`, { price }), choices: { [name]: true } })),
  ]);
}

/** A cast that rolls nothing. `how` names the reason. */
function unchecked(
  ctx: CheckContext,
  spell: Spell,
  level: number,
  how: string,
  outcome: Outcome<CheckChange>,
): Quote<CheckChange> {
  const effect = baseParameters(ctx, spell, level);
  const values = { level, price: outcome.actorCost?.sorceryPoints ?? 0 };
  const tag = phrase(`unchecked.${how}.tag`, values);
  return {
    tag,
    brief: tag,
    effect,
    chance: 1,
    resolve: () => ({
      ...outcome,
      lines: [phrase(`unchecked.${how}.card`, values)],
      result: { ...effect, goesOff: true },
    }),
  };
}

function checked(ctx: CheckContext, spell: Spell, chosen: Choices): Quote<CheckChange> {
  const { caster } = ctx;
  const { level } = chosen;
  const built = isBuilt(ctx, spell, level) && !academicObstacle(ctx, level);
  const sameRound = ctx.body.fighting && (ctx.body.timers.building?.left ?? 0) > caster.round;
  if (built && sameRound) return refuse("notYetBuilt");
  const starts = !built && chosen.academic === true;
  const group = (built || starts ? standardGroup(ctx, level) : undefined) ?? groupFor(ctx, spell, level);
  const what = groupPhrase(ctx, group);
  const burns = isClosed(ctx, group);
  if (burns && !(chosen.burnout && ctx.options.burnout)) return { ...closedRefusal(what), short: true };

  const check = checkFor(ctx, group, spell);
  const chance = chanceOf(check);
  const effect = baseParameters(ctx, spell, level);
  const fifth = caster.edition === "5e";
  const harm = burns ? BURNOUT : {};
  const { faces, keep, target } = check;
  const stakes = compact([phrase("stake.closes", { what }), starts && phrase("stake.lost")]);
  return {
    chance,
    effect,
    tag: phrase("tag.chance", { percent: chancePercent(chance) }),
    brief: phrase("brief.chance", { percent: chancePercent(chance) }),
    harm,
    firstTurn: starts,
    checks: [{ name: phrase("roll.manaCheck"), formula: formulaOf(check), faces, keep, target, chance, stakes }],
    stakes: compact([burns && phrase(fifth ? "stake.exhaustion" : "stake.burnout")]),
    facts: compact([(starts || built) && fact("academic", phrase(starts ? "fact.firstTurn" : "fact.secondTurn"))]),
    async resolve(dice) {
      const passed = await rollCheck(check, dice);
      const building = { left: starts && passed ? 2 * caster.round : 0, amount: level };
      const { change, actorCost } = harmOutcome(ctx, harm);
      return {
        actorCost,
        verdict: starts ? (passed ? "building" : "lost") : passed ? "passed" : "failed",
        change: {
          ...change,
          reopen: burns ? group.id : undefined,
          ...(passed ? { passed } : { close: group }),
          timers: starts || isRunning(ctx.body, "building") ? { building } : undefined,
        },
        lines: compact([
          burns && phrase(fifth ? "card.exhaustion" : "card.burnout"),
          starts && phrase(passed ? "card.building" : "card.lost", { spell: spell.name }),
          phrase(passed ? "card.passed" : "card.failed", { what }),
        ]),
        result: { ...effect, passed, goesOff: !starts },
      };
    },
  };
}

function quoteAsChosen(ctx: CheckContext, spell: Spell, chosen: Choices, terms: CastTerms): Quote<CheckChange> {
  const { state, options, caster } = ctx;
  const { level } = chosen;
  const tooHigh = levelRefusal(ctx, spell, level, terms);
  if (tooHigh) return tooHigh;
  if (terms.waived && !isDaily(ctx, level)) return freeQuote(ctx, spell, level);
  if (chosen.sorcery) {
    return unchecked(ctx, spell, level, "sorcery", {
      change: { timers: { sorcery: { left: caster.round } } },
      actorCost: { sorceryPoints: options.sorceryPrices[level - 1] },
    });
  }
  if (state.unchecked.includes(level)) return unchecked(ctx, spell, level, "granted", { change: { useGrant: level } });
  if (!isDaily(ctx, level)) return checked(ctx, spell, chosen);
  if (!state.usedToday.includes(level)) return unchecked(ctx, spell, level, "daily", { change: { useDaily: level } });
  return { tag: phrase("tag.closed"), brief: phrase("tag.closed"), ...refuse("onceADay", { level }) };
}

export function quote(ctx: CheckContext, spell: Spell, chosen: Choices, terms: CastTerms): Quote<CheckChange> {
  const direct = quoteAsChosen(ctx, spell, chosen, terms);
  return direct.refusal ? { ...direct, alternatives: alternativesTo(ctx, spell, chosen) } : direct;
}
