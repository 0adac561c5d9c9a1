import { shortName } from "../../model/quote";
import { abilityFor, highestLevel, scoreOf } from "../../model/caster";
import type { Spell } from "../../model/creature";
import { modify } from "../../model/modifier";
import { note, type Note } from "../../model/phrase";
import type { Dice } from "../../model/ruleset";
import { sharesSchool } from "../../model/school";
import { chanceToRoll, range, rowFor } from "../../model/tables";
import { BANDS, type Band, type CheckScene, type Gate } from "./state";

export function bandAt({ caster, options }: CheckScene, level: number): Band {
  const [easy = 0, standard = 0] = rowFor(options.bandTable, caster.level);
  return level <= easy ? "easy" : level <= standard ? "standard" : "hard";
}

/** The spell levels that the caster has reached and that take a check. */
export const checkedLevels = (scene: CheckScene): number[] =>
  range(1, Math.min(highestOfAll(scene), scene.options.dailyFrom - 1));

export const highestOfAll = (scene: CheckScene): number =>
  Math.max(...scene.caster.classes.map((each) => highestLevel(scene, each)));

/** The gate of a whole spell level. Under straight checks each spell has its own instead. */
export const levelGate = (scene: CheckScene, level: number): Gate => ({
  id: scene.options.style === "bands" ? bandAt(scene, level) : `level${level}`,
  level,
});

const SPELL_GATE = "spell:";

/** The spell that a gate stands for, under straight checks. */
export const spellOf = ({ id }: Gate): string | undefined =>
  id.startsWith(SPELL_GATE) ? id.slice(SPELL_GATE.length) : undefined;

export function gateFor(scene: CheckScene, spell: Spell, level: number): Gate {
  const { caster, options } = scene;
  if (options.style === "straight") {
    // By name, so that a second copy of the spell on the sheet is closed too.
    return { id: SPELL_GATE + shortName(spell.name.trim()), level };
  }
  if (options.style === "bands") return levelGate(scene, level);
  const opposed = sharesSchool(caster.opposedSchools, spell.school);
  const shift = (spell.mastered ? options.masteredShift : 0) + (opposed ? options.opposedShift : 0);
  return { ...levelGate(scene, level), shift: shift || undefined };
}

export const isClosed = ({ state }: CheckScene, gate: Gate): boolean => state.closed.some(({ id }) => id === gate.id);

const bandOf = (gate: Gate): Band | undefined => BANDS.find((band) => band === gate.id);

export function levelsBehind(scene: CheckScene, gate: Gate): number[] {
  const levels = bandOf(gate) ? checkedLevels(scene).filter((level) => bandAt(scene, level) === gate.id) : [];
  return levels.length > 0 ? levels : [gate.level];
}

/** The gate in a sentence: "easy spells (levels 1–2)", "level 3 spells", "Fireball". */
export function gateNote(scene: CheckScene, gate: Gate): Note | string {
  const spell = spellOf(gate);
  if (spell !== undefined) return spell;
  const levels = levelsBehind(scene, gate);
  const [from = gate.level, to = from] = [levels[0], levels.at(-1)];
  const span = note("gate.levels", { count: levels.length, from, to });
  return bandOf(gate) ? note(`gate.band.${gate.id}`, { span }) : note("gate.levelSpells", { level: gate.level });
}

export interface Check {
  faces: number;
  keep?: "highest" | "lowest";
  bonus: number;
  target: number;
  /** The least natural roll that can pass. */
  floor: number;
}

function proficiency({ caster }: CheckScene): number {
  const byLevel = 2 + Math.floor((caster.level - 1) / 4);
  return caster.npc ? byLevel : (caster.proficiency ?? byLevel);
}

function plainCheck(scene: CheckScene, gate: Gate, spell: Pick<Spell, "calling">): Check {
  const { caster, options } = scene;
  if (options.style === "bands") {
    const keep = ({ easy: "highest", standard: undefined, hard: "lowest" } as const)[bandOf(gate) ?? "standard"];
    return { faces: 20, keep, bonus: proficiency(scene), target: options.bandDc, floor: 1 };
  }
  if (options.style === "straight") {
    const ability = Math.floor((scoreOf(caster, abilityFor(caster, spell)) - 10) / 2);
    const skill = options.checkSkill ? caster.skill?.(options.checkSkill) : undefined;
    const bonus = (skill ?? ability) + (options.checkProficiency ? proficiency(scene) : 0);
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

export function checkFor(scene: CheckScene, gate: Gate, spell: Pick<Spell, "calling"> = {}): Check {
  const check = plainCheck(scene, gate, spell);
  return { ...check, bonus: Math.floor(modify(check.bonus, scene.caster.modifiers, "check")) };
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
  const { total } = await dice.roll(formulaOf(check), note("roll.check", { target: check.target }));
  return total >= check.target && total - check.bonus >= check.floor;
}
