import type { Spell } from "./creature";
import { fatiguePhrase } from "./fatigue";
import { bearableHarm } from "./harm";
import { boolean, choice, number, numbers, table, type ValuesOf } from "./option";
import { chancePercent, phrase, type Phrase } from "./phrase";
import type { Points } from "./points";
import type { Dice, Outcome, RuleContext } from "./ruleset";
import { FATIGUE, fatigueOf, MORTAL, SEVERE } from "./shared-state";
import { rowFor, type Table } from "./tables";

/** The fatigue that casting causes. It is Yarivandel's rule for Mana, and an option of every ruleset. */

const BY_FATIGUE = { names: FATIGUE.slice(1, -1).map((category) => `fatigue.${category}`) };

/** Categories added by the percentage of something that is left. */
export const raiseTable = (rows: Table, column = "upToPercent") => table(rows, [column, "raise"], { min: 0, max: 100 });

// prettier-ignore
export const strainOptions = (on = false) => ({
  fatigue: boolean(on),
  mortal: { ...choice("death", "collapse"), fifthEdition: "collapse" as const },
  // The highest spell level in each category: 0 is a cantrip and -1 nothing. Anything higher is mortal.
  fatigueTable: table(
    [[1, -1, 0, 1, 2], [3, 0, 1, 2, 3], [5, 0, 2, 3, 4], [7, 1, 3, 4, 5], [9, 2, 4, 5, 6], [12, 3, 5, 6, 7],
      [14, 4, 6, 7, 8], [16, 5, 7, 8, 9], [18, 5, 7, 9, 9], [20, 5, 8, 9, 9], [23, 6, 8, 9, 9], [26, 6, 9, 9, 9]],
    ["fromLevel", "light", "moderate", "heavy", "severe"],
    { min: -1, max: 100 },
  ),
  tiredRaise: numbers([0, 1, 2, 3], BY_FATIGUE, { min: 0, max: 5 }),
  woundRaise: raiseTable([[25, 2], [50, 1]]),
  unconsciousDie: number(6, 1, 100),
});

export type StrainOptions = ValuesOf<ReturnType<typeof strainOptions>>;

/** A ruleset need not have these options. */
type StrainContext = RuleContext<Partial<StrainOptions & { drainRaise: Table }>>;

export const isTiring = ({ caster, options }: StrainContext, spell: Spell, level: number): boolean =>
  options.fatigue === true && spell.source === "book" && (level > 0 || caster.edition === "adnd");

const raiseFor = (rows: Table = [], { value, max }: Points = { value: 0, max: 0 }): number =>
  rows.find(([upTo = 0]) => max > 0 && value * 100 <= max * upTo)?.[1] ?? 0;

/** The category in which a cast leaves the caster. `pool` is as it stands before the cast. */
export function fatigueAfter({ caster, options, body }: StrainContext, spellLevel: number, pool: Points): number {
  const column = rowFor(options.fatigueTable ?? [], caster.level).findIndex((highest) => spellLevel <= highest);
  const present = fatigueOf(body);
  const raise =
    (options.tiredRaise?.[present - 1] ?? 0) +
    raiseFor(options.woundRaise, caster.hp) +
    raiseFor(options.drainRaise, pool);
  return Math.min(MORTAL, Math.max(present, (column < 0 ? MORTAL : column + 1) + raise));
}

export const mortalRisk = ({ caster, options }: StrainContext): Phrase =>
  phrase(`risk.mortal.${options.mortal ?? "collapse"}`, {
    percent: chancePercent(1 - caster.saveChance(options.saveDc)),
  });

async function collapse(ctx: StrainContext, dice: Dice): Promise<Outcome> {
  const { mortal = "collapse", unconsciousDie = 6 } = ctx.options;
  if ((await dice.save(phrase("roll.mortal"))).success) {
    const { total } = await dice.roll(`1d${unconsciousDie}`, phrase("roll.unconscious"));
    return {
      change: { tire: SEVERE, timers: { unconscious: { left: total * ctx.caster.round } } },
      lines: [phrase("card.mortal.survived", { count: total })],
      verdict: "collapsed",
    };
  }
  return {
    change: { tire: SEVERE, dead: mortal === "death" || undefined },
    actorCost: { hp: bearableHarm(ctx).hp },
    lines: [phrase(`card.mortal.${mortal}`)],
    verdict: mortal === "death" ? "died" : "collapsed",
  };
}

/** Raises fatigue to at least this category. */
export async function tire(ctx: StrainContext, category: number, dice: Dice): Promise<Outcome> {
  if (category >= MORTAL) return collapse(ctx, dice);
  const present = fatigueOf(ctx.body);
  const fatigue = fatiguePhrase(Math.max(category, present));
  return {
    change: { tire: Math.max(0, category - ctx.body.burnout) },
    lines: [phrase(category > present ? "card.tired" : "card.stillTired", { fatigue })],
  };
}
