import { abilityFor, highestOfAll, modifierOf, proficiencyOf } from "../../model/caster";
import { levelId, levelPhrase, spellId, spellIn } from "../../model/closing";
import type { Spell } from "../../model/creature";
import { modify } from "../../model/modifier";
import { phrase, type Phrase } from "../../model/phrase";
import { passes, type Dice } from "../../model/ruleset";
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

/** The group of a whole spell level. Under straight checks each spell has its own instead. */
export const levelGroup = (ctx: CheckContext, level: number): CheckGroup => ({
  id: ctx.options.style === "bands" ? bandAt(ctx, level) : levelId(level),
  level,
});

export function groupFor(ctx: CheckContext, spell: Spell, level: number): CheckGroup {
  const { caster, options } = ctx;
  if (options.style === "straight") return { id: spellId(spell), level };
  if (options.style === "bands") return levelGroup(ctx, level);
  const opposed = sharesSchool(caster.opposedSchools, spell.school);
  const shift = (spell.mastered ? options.masteredShift : 0) + (opposed ? options.opposedShift : 0);
  return { ...levelGroup(ctx, level), shift: shift || undefined };
}

export const isClosed = ({ state }: CheckContext, group: CheckGroup): boolean =>
  state.closed.some(({ id }) => id === group.id);

export const bandOf = (group: CheckGroup): Band | undefined => BANDS.find((band) => band === group.id);

export function levelsBehind(ctx: CheckContext, group: CheckGroup): number[] {
  const levels = bandOf(group) ? checkedLevels(ctx).filter((level) => bandAt(ctx, level) === group.id) : [];
  return levels.length > 0 ? levels : [group.level];
}

/** The group in a sentence: "easy spells (levels 1–2)", "level 3 spells", "Fireball". */
export function groupPhrase(ctx: CheckContext, group: CheckGroup): Phrase | string {
  const spell = spellIn(group.id);
  if (spell !== undefined) return spell;
  const levels = levelsBehind(ctx, group);
  const [from = group.level, to = from] = [levels[0], levels.at(-1)];
  // Not left to the plural forms, since Japanese has no singular.
  const span =
    from === to ? phrase("gate.oneLevel", { from }) : phrase("gate.levels", { count: levels.length, from, to });
  return bandOf(group) ? phrase(`gate.band.${group.id}`, { span }) : levelPhrase(group.level);
}

export interface Check {
  faces: number;
  keep?: "highest" | "lowest";
  bonus: number;
  target: number;
  /** The least natural roll that can pass. */
  floor: number;
}

function plainCheck(ctx: CheckContext, group: CheckGroup, spell: Pick<Spell, "calling">): Check {
  const { caster, options } = ctx;
  if (options.style === "bands") {
    const keep = ({ easy: "highest", standard: undefined, hard: "lowest" } as const)[bandOf(group) ?? "standard"];
    return { faces: 20, keep, bonus: proficiencyOf(caster), target: options.bandDc, floor: 1 };
  }
  if (options.style === "straight") {
    const ability = modifierOf(caster, abilityFor(caster, spell));
    const skill = options.checkSkill ? caster.skill?.(options.checkSkill) : undefined;
    const bonus = (skill ?? ability) + (options.checkProficiency ? proficiencyOf(caster) : 0);
    return { faces: 20, bonus, target: options.baseDc + group.level, floor: 1 };
  }
  const ease =
    Math.min(caster.level, options.dieLevelCap) -
    options.diePerSpellLevel * group.level +
    Number(group.level <= options.dieLowUpTo) +
    Number(caster.level >= options.dieVeteranFrom);
  const bonus = Math.min(options.dieMostBonus, ease) + options.tide + (group.shift ?? 0);
  return { faces: options.dieFaces, bonus, target: options.dieTarget, floor: 2 };
}

export function checkFor(ctx: CheckContext, group: CheckGroup, spell: Pick<Spell, "calling"> = {}): Check {
  const check = plainCheck(ctx, group, spell);
  return { ...check, bonus: Math.floor(modify(check.bonus, ctx.caster.modifiers, "check")) };
}

export function chanceOf({ faces, keep, bonus, target, floor }: Check): number {
  const single = chanceToRoll(Math.max(floor, target - bonus), faces);
  return keep === "highest" ? 1 - (1 - single) ** 2 : keep === "lowest" ? single ** 2 : single;
}

export function formulaOf({ faces, keep, bonus }: Check): string {
  const dice = keep ? `2d${faces}${keep === "highest" ? "kh" : "kl"}` : `1d${faces}`;
  return bonus === 0 ? dice : `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`;
}

export async function rollCheck(check: Check, dice: Dice): Promise<boolean> {
  const against = { target: check.target, fumble: check.floor - 1 };
  const { total } = await dice.roll(formulaOf(check), phrase("roll.manaCheck"), {}, against);
  return passes({ total, faces: [total - check.bonus] }, against);
}
