import { abilityFor, highestLevel, scoreOf } from "../../model/caster";
import type { Spell } from "../../model/creature";
import { modify } from "../../model/modifier";
import { phrase, type Phrase } from "../../model/phrase";
import { shortName } from "../../model/quote";
import type { Dice } from "../../model/ruleset";
import { sharesSchool } from "../../model/school";
import { chanceToRoll, range, rowFor } from "../../model/tables";
import { BANDS, type Band, type CheckContext, type CheckGroup } from "./state";

export function bandAt({ caster, options }: CheckContext, level: number): Band {
  const [easy = 0, standard = 0] = rowFor(options.bandTable, caster.level);
  return level <= easy ? "easy" : level <= standard ? "standard" : "hard";
}

/** The spell levels that the caster has reached and that take a check. */
export const checkedLevels = (ctx: CheckContext): number[] =>
  range(1, Math.min(highestOfAll(ctx), ctx.options.dailyFrom - 1));

export const highestOfAll = (ctx: CheckContext): number =>
  Math.max(...ctx.caster.classes.map((each) => highestLevel(ctx, each)));

/** The gate of a whole spell level. Under straight checks each spell has its own instead. */
export const levelGate = (ctx: CheckContext, level: number): CheckGroup => ({
  id: ctx.options.style === "bands" ? bandAt(ctx, level) : `level${level}`,
  level,
});

const SPELL_GATE = "spell:";

/** The spell that a gate stands for, under straight checks. */
export const spellOf = ({ id }: CheckGroup): string | undefined =>
  id.startsWith(SPELL_GATE) ? id.slice(SPELL_GATE.length) : undefined;

export function gateFor(ctx: CheckContext, spell: Spell, level: number): CheckGroup {
  const { caster, options } = ctx;
  if (options.style === "straight") {
    // By name, so that a second copy of the spell on the sheet is closed too.
    return { id: SPELL_GATE + shortName(spell.name.trim()), level };
  }
  if (options.style === "bands") return levelGate(ctx, level);
  const opposed = sharesSchool(caster.opposedSchools, spell.school);
  const shift = (spell.mastered ? options.masteredShift : 0) + (opposed ? options.opposedShift : 0);
  return { ...levelGate(ctx, level), shift: shift || undefined };
}

export const isClosed = ({ state }: CheckContext, gate: CheckGroup): boolean =>
  state.closed.some(({ id }) => id === gate.id);

const bandOf = (gate: CheckGroup): Band | undefined => BANDS.find((band) => band === gate.id);

export function levelsBehind(ctx: CheckContext, gate: CheckGroup): number[] {
  const levels = bandOf(gate) ? checkedLevels(ctx).filter((level) => bandAt(ctx, level) === gate.id) : [];
  return levels.length > 0 ? levels : [gate.level];
}

/** The gate in a sentence: "easy spells (levels 1–2)", "level 3 spells", "Fireball". */
export function gateNote(ctx: CheckContext, gate: CheckGroup): Phrase | string {
  const spell = spellOf(gate);
  if (spell !== undefined) return spell;
  const levels = levelsBehind(ctx, gate);
  const [from = gate.level, to = from] = [levels[0], levels.at(-1)];
  const span = phrase("gate.levels", { count: levels.length, from, to });
  return bandOf(gate) ? phrase(`gate.band.${gate.id}`, { span }) : phrase("gate.levelSpells", { level: gate.level });
}

export interface Check {
  faces: number;
  keep?: "highest" | "lowest";
  bonus: number;
  target: number;
  /** The least natural roll that can pass. */
  floor: number;
}

function proficiency({ caster }: CheckContext): number {
  const byLevel = 2 + Math.floor((caster.level - 1) / 4);
  return caster.npc ? byLevel : (caster.proficiency ?? byLevel);
}

function plainCheck(ctx: CheckContext, gate: CheckGroup, spell: Pick<Spell, "calling">): Check {
  const { caster, options } = ctx;
  if (options.style === "bands") {
    const keep = ({ easy: "highest", standard: undefined, hard: "lowest" } as const)[bandOf(gate) ?? "standard"];
    return { faces: 20, keep, bonus: proficiency(ctx), target: options.bandDc, floor: 1 };
  }
  if (options.style === "straight") {
    const ability = Math.floor((scoreOf(caster, abilityFor(caster, spell)) - 10) / 2);
    const skill = options.checkSkill ? caster.skill?.(options.checkSkill) : undefined;
    const bonus = (skill ?? ability) + (options.checkProficiency ? proficiency(ctx) : 0);
    return { faces: 20, bonus, target: options.baseDc + gate.level, floor: 1 };
  }
  const ease =
    Math.min(caster.level, options.dieLevelCap) -
    options.diePerSpellLevel * gate.level +
    Number(gate.level <= options.dieLowUpTo) +
    Number(caster.level >= options.dieVeteranFrom);
  const bonus = Math.min(options.dieMostBonus, ease) + options.tide + (gate.shift ?? 0);
  return { faces: options.dieFaces, bonus, target: options.dieTarget, floor: 2 };
}

export function checkFor(ctx: CheckContext, gate: CheckGroup, spell: Pick<Spell, "calling"> = {}): Check {
  const check = plainCheck(ctx, gate, spell);
  return { ...check, bonus: Math.floor(modify(check.bonus, ctx.caster.modifiers, "check")) };
}

export function chanceOf({ faces, keep, bonus, target, floor }: Check): number {
  const single = chanceToRoll(Math.max(floor, target - bonus), faces);
  return keep === "highest" ? 1 - (1 - single) ** 2 : keep === "lowest" ? single ** 2 : single;
}

function formulaOf({ faces, keep, bonus }: Check): string {
  const dice = keep ? `2d${faces}${keep === "highest" ? "kh" : "kl"}` : `1d${faces}`;
  return bonus === 0 ? dice : `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`;
}

export async function rollCheck(check: Check, dice: Dice): Promise<boolean> {
  const { total } = await dice.roll(formulaOf(check), phrase("roll.check", { target: check.target }));
  return total >= check.target && total - check.bonus >= check.floor;
}
