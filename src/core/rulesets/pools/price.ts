import type { Spell } from "../../model/creature";
import { modify } from "../../model/modifier";
import { compact, fact, phrase, refuse, type Phrase, type Refused } from "../../model/phrase";
import type { Dice, Outcome, Preview, Range } from "../../model/ruleset";
import { readSchools, sharesSchool } from "../../model/school";
import { clamp } from "../../model/tables";
import { badFormula, balanceNote, SLACK, unitOf, type PointContext, type Pool, type PoolChange } from "./pool";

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

const formulaData = ({ caster }: PointContext, spellLevel: number) => ({ spellLevel, casterLevel: caster.level });

export function baseCost(ctx: PointContext, spell: Spell, level: number): Range | Refused {
  const formula = baseFormula(ctx, spell, level);
  const spread = /^\d+$/.test(formula)
    ? { min: Number(formula), max: Number(formula) }
    : ctx.formulaRange(formula, formulaData(ctx, level));
  if (spread && spread.min >= 0) return spread;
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
  refusal?: Phrase;
  risks: Phrase[];
  pay(dice: Dice): Promise<Outcome<PoolChange> & { cost: number; lines: Phrase[] }>;
}

/** Prices a cast. A price with dice must be affordable at its highest, or a refusal would be a free reroll. */
export function billFor(ctx: PointContext, pool: Pool, spell: Spell, level: number, markup: Markup): Bill | Refused {
  const base = baseCost(ctx, spell, level);
  if ("refusal" in base) return base;
  const [least, most] = [base.min, base.max].map((each) => finalCost(ctx, spell, level, each, markup)) as [
    number,
    number,
  ];
  const { school, general, short, hp } = split(ctx, pool, spell, most);
  const price = least === most ? most : `${least}–${most}`;
  const unit = unitOf(pool, most);
  const left = pool.value - general;
  const repeats = repeatsAt(ctx, level);

  const bleeds = short > 0 && hp > 0 && hp <= (ctx.caster.hp?.value ?? 0);
  const { refusal } =
    repeats && ctx.options.repeats === "once"
      ? refuse("onceADay", { level })
      : short > 0 && !bleeds
        ? refuse("short", { spell: spell.name, cost: most, pool: unit, available: school + general })
        : { refusal: undefined };
  const hpLeft = (ctx.caster.hp?.value ?? 0) - hp;

  return {
    refusal,
    risks: bleeds ? [phrase(hpLeft > 0 ? "risk.blood" : "risk.lastBlood", { hp, left: hpLeft, pool: pool.name })] : [],
    preview: {
      cost: most,
      left,
      tag: phrase("tag.cost", { price, pool: unitOf(pool, most, "Short") }),
      brief: phrase(refusal ? "brief.unaffordable" : "brief.cost", { price, pool: unit, left }),
      facts: compact([
        fact("cost", phrase("tag.cost", { price, pool: unit })),
        school > 0 && fact("fromSchool", phrase("fact.ofLeft", { spent: school, left: pool.schoolValue - school })),
        !refusal && fact("left", phrase("fact.of", { value: left, max: pool.max })),
        bleeds && fact("hpCost", hp),
      ]),
    },
    async pay(dice) {
      const formula = baseFormula(ctx, spell, level);
      const rolled =
        least === most ? undefined : await dice.roll(formula, phrase("roll.price"), formulaData(ctx, level));
      const cost = rolled ? clamp(finalCost(ctx, spell, level, rolled.total, markup), least, most) : most;
      const paid = split(ctx, pool, spell, cost);
      return {
        cost,
        change: {
          spend: paid.general || undefined,
          spendSchool: paid.school || undefined,
          repeat: repeats === undefined ? undefined : level,
        },
        toll: { hp: paid.hp },
        lines: compact([
          phrase(paid.school ? "card.spentWithSchool" : "card.spent", {
            cost: cost - paid.short,
            pool: unitOf(pool, cost - paid.short),
            school: paid.school,
          }),
          paid.hp > 0 && phrase("card.paidInBlood", { hp: paid.hp }),
        ]),
        balance: [balanceNote(pool, paid.general, paid.school)],
      };
    },
  };
}
