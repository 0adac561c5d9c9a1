/** A spell's damage or healing, with a cast's level and bonus in it. */
import { sumBy } from "es-toolkit";
import type { CastParameters } from "../../core/model/ruleset";
import type { Receipt } from "../../core/service/chat-card";
import { LEVEL_NAME, spellNotes } from "../../foundry/spell-notes";
import type { OldSchoolSystem, SpellRoll } from "./system";

/** More dice than this are a typing mistake, and rolling them would stall the table. */
const MOST_DICE = 1000;

/** A formula in the spell's notes overrides the system's. */
export function spellRoll(system: OldSchoolSystem, actor: Actor, item: Item): SpellRoll | undefined {
  const { formula } = spellNotes(item);
  return formula ? { formula, isDamage: true } : system.rollOf(actor, item);
}

export const scalesWithLevel = ({ formula }: SpellRoll): boolean => formula.search(LEVEL_NAME) >= 0;

/** The roll at a casting level with every die at its lowest, or nothing if it cannot be rolled. */
function lowestRoll(actor: Actor, item: Item, { formula }: SpellRoll, level: number): Roll | undefined {
  const filled = Roll.replaceFormulaData(formula.replace(LEVEL_NAME, String(level)), {
    ...actor.getRollData(),
    actor,
    item,
  });
  // Foundry would take an unknown path for 0, and roll no dice without a word.
  if (filled.includes("@")) return undefined;
  try {
    const roll = new Roll(filled);
    if (roll.dice.some(({ number = 0 }) => number > MOST_DICE)) return undefined;
    return Number.isFinite(roll.evaluateSync({ minimize: true }).total) ? roll : undefined;
  } catch {
    return undefined;
  }
}

/** "(min(10, 7))d6" as "7d6". A count of dice that is itself rolled has to stay as it is. */
function simplified({ terms, dice, formula }: Roll): string {
  const { Die } = foundry.dice.terms;
  if (!dice.every((die) => terms.includes(die))) return formula;
  const plainDie = ({ number, faces, modifiers, flavor }: foundry.dice.terms.Die) =>
    `${Number(number)}d${Number(faces)}${modifiers.join("")}${flavor ? `[${flavor}]` : ""}`;
  return terms.map((term) => (term instanceof Die ? plainDie(term) : term.formula)).join("");
}

/** The formula with a casting level and a bonus on each die in it. Nothing if there is none that can be rolled. */
export function formulaAt(
  system: OldSchoolSystem,
  actor: Actor,
  item: Item,
  { casterLevel, perDie }: Pick<CastParameters, "casterLevel" | "perDie">,
): string | undefined {
  const written = spellRoll(system, actor, item);
  const roll = written && lowestRoll(actor, item, written, casterLevel);
  if (!roll) return undefined;
  const bonus = written.isDamage ? perDie * sumBy(roll.dice, ({ values }) => values.length) : 0;
  return simplified(roll) + (bonus ? ` + ${bonus}` : "");
}

/** What a cast's card is to roll. That is nothing where the system's own button will roll the same. */
export function formulaToRoll(
  system: OldSchoolSystem,
  actor: Actor,
  item: Item,
  { card }: Receipt,
): string | undefined {
  const formula = card.boosts && formulaAt(system, actor, item, card.boosts);
  if (!formula || spellNotes(item).formula) return formula;
  const casterLevel = system.rollButtonLevel?.(actor, item);
  const systemFormula = casterLevel !== undefined && formulaAt(system, actor, item, { casterLevel, perDie: 0 });
  return formula === systemFormula ? undefined : formula;
}
