import { chancePercent } from "../../core/model/phrase";
/** The top of the cast panel: the price or the odds, and what will follow. */
import { isEqual, sumBy } from "es-toolkit";
import { timePhrase } from "../../core/model/casting-time";
import type { Spell } from "../../core/model/creature";
import { percent, type Fact, type Phrase } from "../../core/model/phrase";
import type { CastParameters, CheckPreview, PoolDraw, Quote, RuleContext } from "../../core/model/ruleset";
import { MORTAL } from "../../core/model/shared-state";
import { baseParameters } from "../../core/model/spell";
import { capitalised, localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { fatigueLook, penaltiesText } from "../fatigue";

export interface Casting {
  actor: Actor;
  spell: Spell;
  ctx: RuleContext;
}

const formulaOf = ({ actor, spell }: Casting, effect: CastParameters): string | undefined =>
  runtime.system.spellFormula?.(actor, spell, effect);

/** Each way in which a cast differs from `base`. Where the spell has dice, they stand for its level and its bonus. */
export function effectChanges(casting: Casting, effect: CastParameters, base: CastParameters) {
  const fifth = casting.ctx.caster.edition === "5e";
  const formula = formulaOf(casting, effect);
  const newDice = formula !== formulaOf(casting, base) && formula;
  const { casterLevel, extraScaling, savePenalty, perDie, time } = effect;
  const level = fifth
    ? extraScaling !== base.extraScaling && t("cast.effect.scaling", { level: effect.level + extraScaling })
    : casterLevel !== base.casterLevel && t("cast.effect.casterLevel", { level: casterLevel });
  return {
    dice: newDice,
    level: !newDice && level,
    perDie: !newDice && perDie !== base.perDie && t("cast.effect.perDie", { amount: perDie }),
    save: savePenalty !== base.savePenalty && t(`cast.effect.${fifth ? "dc" : "saves"}`, { amount: savePenalty }),
    time: time && !isEqual(time, base.time) && localize(timePhrase(time)),
  };
}

function effectChips(casting: Casting, effect: CastParameters) {
  const { ctx, spell } = casting;
  const changes = effectChanges(casting, effect, baseParameters(ctx, spell, effect.level));
  // Fifth edition's "1 action" would read oddly as "1 round", so there an unchanged time is left out.
  const time = ctx.caster.edition === "5e" ? changes.time : effect.time && localize(timePhrase(effect.time));
  return [
    { icon: "fa-dice-d6", text: formulaOf(casting, effect) },
    { icon: "fa-angles-up", text: changes.level },
    { icon: "fa-burst", text: changes.perDie },
    { icon: "fa-shield-halved", text: changes.save },
    { icon: "fa-hourglass-half", text: time },
  ].filter(({ text }) => text);
}

/** The pool's name to follow a number, such as "spell points" or, in short, "pts". */
export const unitFor = ({ name }: PoolDraw, count: number, form: "" | "Short" = ""): Phrase | string =>
  typeof name === "string" ? name : { code: name.code + form, values: { count } };

export const generalDraw = ({ draws }: Quote): PoolDraw | undefined => draws?.find(({ id }) => id === "general");

function priceText(quote: Quote): string | undefined {
  const { tag, cost, draws = [], checks = [], refusal } = quote;
  const pool = generalDraw(quote);
  if (pool && cost !== undefined) {
    const least = cost - sumBy(draws, (draw) => draw.cost - (draw.least ?? draw.cost));
    return t(least === cost ? "cast.price" : "cast.priceBetween", { least, count: cost, pool: unitFor(pool, cost) });
  }
  // Otherwise the tag would only repeat the odds or the refusal.
  return tag && checks.length === 0 && !refusal ? capitalised(tag) : undefined;
}

/** "Free magic" and "From the book" need no label. */
export const factText = ({ label, value }: Fact): string =>
  typeof label !== "string" && label.code === "fact.magic" ? localize(value) : t("cast.fact", { label, value });

function leftText({ value, cost, least = cost }: PoolDraw): string {
  if (cost > value) return t("cast.short", { count: cost - value });
  if (least === cost) return t("cast.left", { count: value - cost });
  return t("cast.leftBetween", { least: value - cost, most: value - least });
}

function bar(draw: PoolDraw, named: boolean) {
  const { id, name, value, max, cost } = draw;
  const width = (points: number) => percent(points / Math.max(max, 1));
  return {
    id,
    short: cost > value,
    leftWidth: width(Math.max(0, value - cost)),
    takenWidth: cost > 0 && value > 0 ? Math.max(1, width(Math.min(cost, value))) : 0,
    have: named ? t("cast.haveIn", { pool: capitalised(name), value, max }) : t("cast.have", { value, max }),
    left: leftText(draw),
  };
}

function checkView({ name, formula, save, keep, target, chance, stakes }: CheckPreview) {
  // The sentence says "with advantage", so "2d20kh + 3" is shown as "d20 + 3".
  const dice = formula.replace(keep ? /^2(d\d+)k[hl]1?/ : /^1(d\d+)/, "$1");
  const odds = chance === undefined ? undefined : chancePercent(chance);
  return {
    title: name ? localize(name) : t("cast.check"),
    roll: save
      ? t("cast.roll.save", { ability: save, target })
      : t(`cast.roll.${keep ?? "plain"}`, { formula: dice, target }),
    percent: odds,
    odds: odds !== undefined && t("cast.percent", { percent: odds }),
    tone: odds === undefined || odds >= 65 ? "good" : odds >= 40 ? "even" : "poor",
    stakes: stakes.map(localize),
  };
}

/** Mortal fatigue is a risk, and is shown as one. */
function fatigueView({ options }: RuleContext, category = 0) {
  if (category === 0 || category === MORTAL) return undefined;
  const look = fatigueLook(category);
  return { ...look, name: t(`cast.fatigue.${look.level}`), penalties: penaltiesText(options, category) };
}

/** These cost no more than points or a spell. */
const LESSER_RISKS = ["risk.abandon", "risk.idleBoost", "risk.short"];

const riskView = (risk: Phrase) => ({ text: localize(risk), grave: !LESSER_RISKS.includes(risk.code) });

const isOverreach = ({ code }: Phrase): boolean => code === "risk.overreach";

export function quoteView(casting: Casting, quote: Quote) {
  const { effect, draws = [], checks = [], facts = [], stakes = [], refusal } = quote;
  const risks = quote.refusal ? [] : (quote.risks ?? []);
  // That risk's own text gives the odds again, so the stakes of its check take its place.
  const overreach = risks.some(isOverreach) ? checks.find(({ name }) => typeof name !== "string") : undefined;
  return {
    price: priceText(quote),
    effects: [
      ...(effect ? effectChips(casting, effect) : []),
      ...facts.map((fact) => ({ icon: "fa-circle-info", text: factText(fact) })),
    ],
    // A pool that this cast leaves alone is not worth a bar, unless it is the only one.
    bars: draws.filter(({ cost }) => cost > 0 || draws.length === 1).map((draw) => bar(draw, draws.length > 1)),
    // The refusal has the same figures.
    captions: !refusal,
    checks: checks.map((check) => checkView(check === overreach ? { ...check, stakes: [] } : check)),
    fatigue: !refusal && fatigueView(casting.ctx, quote.fatigue),
    stakes: refusal ? [] : stakes.map(localize),
    risks: risks.flatMap((risk) => (overreach && isOverreach(risk) ? overreach.stakes : risk)).map(riskView),
    refusal: refusal && localize(refusal),
  };
}
