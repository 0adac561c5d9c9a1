import { clamp } from "es-toolkit";
import { casterData } from "../../model/caster";
import type { Spell } from "../../model/creature";
import { bearableHarm, harmOutcome } from "../../model/harm";
import { modify } from "../../model/modifier";
import { MOST_POINTS } from "../../model/option";
import { compact, phrase, refuse, type Phrase, type Refused } from "../../model/phrase";
import type { CastTerms, Dice, Outcome, PoolDraw, Preview, Range } from "../../model/ruleset";
import { readSchools, sharesSchool } from "../../model/school";
import { badFormula, poolViews, SLACK, unitOf, type PointContext, type Pool, type PoolChange } from "./pool";

/** What a ruleset does to a spell's base cost. */
export interface Markup {
  factor?: number;
  /** Added after every multiplier. */
  surcharge?: number;
}

const ownPrice = (spell: Spell): string => spell.price?.trim() ?? "";

/** The cost of the level used. A spell's own price replaces that of its own level, so upcasting still costs more. */
export function baseFormula({ options }: PointContext, spell: Spell, level: number): string {
  const costOf = (each: number) => String(options.costs[each] ?? "");
  if (!ownPrice(spell)) return costOf(level);
  return level === spell.level
    ? ownPrice(spell)
    : `(${ownPrice(spell)}) + max(0, (${costOf(level)}) - (${costOf(spell.level)}))`;
}

const formulaData = (ctx: PointContext, spellLevel: number) => ({ ...casterData(ctx), spellLevel });

export function baseCost(ctx: PointContext, spell: Spell, level: number): Range | Refused {
  const formula = baseFormula(ctx, spell, level);
  const range = /^\d+$/.test(formula)
    ? { min: Number(formula), max: Number(formula) }
    : ctx.formulaRange(formula, formulaData(ctx, level));
  if (range && range.min >= 0 && range.max <= MOST_POINTS) return range;
  return ownPrice(spell) ? refuse("badPrice", { spell: spell.name, formula }) : badFormula("costs", formula);
}

const repeatsAt = ({ options, state }: PointContext, level: number): number | undefined =>
  options.repeats !== "same" && level >= options.repeatsFrom ? (state.casts[level] ?? 0) : undefined;

/**
 * The one order of modifiers: the base cost, the ruleset's multiplier, dearer repeats, the ruleset's added points,
 * then effects. It rounds up once, at the end.
 */
function finalCost(ctx: PointContext, spell: Spell, level: number, base: number, markup: Markup): number {
  const { caster, options } = ctx;
  const dearer = options.repeats === "dearer" ? options.repeatFactor ** (repeatsAt(ctx, level) ?? 0) : 1;
  const marked = base * (markup.factor ?? 1) * dearer + (markup.surcharge ?? 0);
  const schools = caster.modifiers.length > 0 ? readSchools(spell.school) : [];
  const targets = ["all", `level${level}`, ...schools].map((target) => `cost.${target}`);
  return Math.max(0, Math.ceil(modify(marked, caster.modifiers, ...targets) - SLACK));
}

/** School points go first, then the general pool. What neither covers is short. */
function split({ caster, options }: PointContext, pool: Pool, spell: Spell, cost: number) {
  const school = sharesSchool(caster.school, spell.school) ? Math.min(cost, pool.schoolValue) : 0;
  const general = Math.min(cost - school, pool.value);
  const short = cost - school - general;
  return { school, general, short, hp: Math.ceil(short * options.hpPerPoint - SLACK) };
}

export interface Bill {
  preview: Preview;
  /** The least that the price can be. */
  least: number;
  refusal?: Phrase;
  risks: Phrase[];
  pay(dice: Dice): Promise<Outcome<PoolChange> & { cost: number; general: number; school: number }>;
}

function drawsOf(pool: Pool, school: number, least: number, most: number): PoolDraw[] {
  const draws = poolViews(pool).map((view) => {
    const share = (cost: number) => (view.id === "school" ? Math.min(cost, school) : Math.max(0, cost - school));
    return { ...view, cost: share(most), ...(least !== most && { least: share(least) }) };
  });
  return draws.filter(({ id, cost }) => id === "general" || cost > 0);
}

/** Prices a cast. A price with dice must be affordable at its highest, or a refusal would be a free reroll. */
export function billFor(
  ctx: PointContext,
  pool: Pool,
  spell: Spell,
  level: number,
  { factor, surcharge = 0 }: Markup,
  { extraCost = 0, waived }: CastTerms,
): Bill | Refused {
  const base = baseCost(ctx, spell, level);
  if ("refusal" in base) return base;
  const costOf = (amount: number) =>
    waived ? 0 : finalCost(ctx, spell, level, amount, { factor, surcharge: surcharge + extraCost });
  const [least, most] = [costOf(base.min), costOf(base.max)];
  const { school, general, short, hp } = split(ctx, pool, spell, most);
  const price = least === most ? most : `${least}–${most}`;
  const unit = unitOf(pool, most);
  const left = pool.value - general;
  const repeats = repeatsAt(ctx, level);

  const hpLeft = bearableHarm(ctx).hp - hp;
  const paysInHp = short > 0 && hp > 0 && hpLeft >= 0;
  const isUsed = !!repeats && ctx.options.repeats === "once";
  const isShort = !isUsed && short > 0 && !paysInHp;
  const refused = isUsed
    ? refuse("onceADay", { level })
    : isShort
      ? refuse("short", { spell: spell.name, cost: most, pool: unit, available: school + general })
      : undefined;

  return {
    least,
    refusal: refused?.refusal,
    risks: compact([paysInHp && phrase("risk.blood", { hp, left: hpLeft, pool: pool.name })]),
    preview: {
      cost: most,
      left,
      short: isShort,
      tag: phrase("tag.cost", { price, pool: unitOf(pool, most, "Short") }),
      brief: phrase(refused ? "brief.unaffordable" : "brief.cost", { price, pool: unit, left }),
      draws: drawsOf(pool, school, least, most),
      harm: paysInHp ? { hp } : undefined,
    },
    async pay(dice) {
      const formula = baseFormula(ctx, spell, level);
      const rolled =
        least === most ? undefined : await dice.roll(formula, phrase("roll.price"), formulaData(ctx, level));
      const cost = rolled ? clamp(costOf(rolled.total), least, most) : most;
      const paid = split(ctx, pool, spell, cost);
      const points = cost - paid.short;
      const spent = { cost: points, pool: unitOf(pool, points), school: paid.school };
      return {
        cost,
        general: paid.general,
        school: paid.school,
        actorCost: harmOutcome(ctx, { hp: paid.hp }).actorCost,
        change: {
          spend: paid.general || undefined,
          spendSchool: paid.school || undefined,
          repeat: repeats === undefined ? undefined : level,
        },
        lines: compact([
          !waived && phrase(paid.school ? "card.spentWithSchool" : "card.spent", spent),
          paid.hp > 0 && phrase("card.paidInBlood", { hp: paid.hp }),
        ]),
      };
    },
  };
}
