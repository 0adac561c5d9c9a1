import type { Spell } from "./creature";
import { phrase, refuse, type Phrase, type Refused } from "./phrase";
import type { RuleContext } from "./ruleset";
import { roundsLeft, timerList, type SharedChange } from "./shared-state";
import { shortName } from "./spell";

/** Spells and spell levels that are closed, by a failed mana check or by a custom rule. Both use these ids. */

const [SPELL, LEVEL, DAILY, TIMER] = ["spell:", "level", "daily", "closed:"];

const after = (prefix: string, id: string) => (id.startsWith(prefix) ? id.slice(prefix.length) : undefined);
const numberAfter = (prefix: string, id: string) => (id.startsWith(prefix) ? Number(after(prefix, id)) : undefined);

/** By name, so that a second copy of the spell on the sheet is closed too. */
export const spellId = ({ name }: Pick<Spell, "name">): string => SPELL + shortName(name.trim());
export const levelId = (level: number): string => `${LEVEL}${level}`;
/** A level that has had its one cast of the day. */
export const dailyId = (level: number): string => `${DAILY}${level}`;

export const spellIn = (id: string): string | undefined => after(SPELL, id);
export const levelIn = (id: string): number | undefined => numberAfter(LEVEL, id);
export const dailyLevelIn = (id: string): number | undefined => numberAfter(DAILY, id);

export const levelPhrase = (level: number): Phrase => phrase("gate.levelSpells", { level });

/** "Fireball", or "level 3 spells". */
export const closedPhrase = (id: string): Phrase | string => spellIn(id) ?? levelPhrase(levelIn(id) ?? 0);

/** Foundry splits a key at its dots, so a timer's name has a look-alike in their place. */
const DOT = "\u2024";
const timerOf = (id: string) => TIMER + id.replaceAll(".", DOT);

/** For some rounds, or else until a long rest. */
export const closeChange = ({ caster }: RuleContext, id: string, rounds?: number): SharedChange =>
  rounds === undefined ? { shut: [id] } : { timers: { [timerOf(id)]: { left: rounds * caster.round } } };

export const reopenChange = (id: string): SharedChange => ({ unshut: id, timers: { [timerOf(id)]: { left: 0 } } });

export interface Closure {
  id: string;
  /** Missing until a long rest. */
  rounds?: number;
}

/** What custom rules have closed. */
export function closuresOf({ body, caster }: RuleContext): Closure[] {
  const { shut = [] } = body;
  const timed = timerList(body.timers).flatMap(([timer]) => {
    const id = after(TIMER, timer)?.replaceAll(DOT, ".");
    const rounds = roundsLeft(body, timer, caster.round);
    return id && rounds > 0 && !shut.includes(id) ? [{ id, rounds }] : [];
  });
  return [...shut.map((id) => ({ id })), ...timed];
}

export const closedRefusal = (what: Phrase | string, rounds?: number): Refused & { tag: Phrase; brief: Phrase } => ({
  tag: phrase("tag.closed"),
  brief: phrase("tag.closed"),
  ...(rounds ? refuse("closedFor", { what, count: rounds }) : refuse("closed", { what })),
});

/** Refuses a cast whose spell or level a custom rule has closed. */
export function closureRefusal(ctx: RuleContext, spell: Spell, level: number) {
  const closure = closuresOf(ctx).find(({ id }) => id === levelId(level) || id === spellId(spell));
  return closure && closedRefusal(closedPhrase(closure.id), closure.rounds);
}
