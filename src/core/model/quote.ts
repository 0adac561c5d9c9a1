import { casterLevelFor, classFor, highestLevel } from "./caster";
import { readTime, secondsOf } from "./casting-time";
import { checkChoices, type Choice, type Choices } from "./choices";
import type { Spell } from "./creature";
import { phrase, refuse, type Refused } from "./phrase";
import type { CastParameters, Outcome, Quote, RuleContext, Ruleset } from "./ruleset";
import { fatigueOf, isRunning, roundsLeft, SEVERE, type SharedChange } from "./shared-state";
import { range, TOP_SPELL_LEVEL } from "./tables";

/** What holds for a cast under every ruleset. */

const isSpellLevel = (level: number): boolean => Number.isInteger(level) && level >= 0 && level <= TOP_SPELL_LEVEL;

/** More slots than any caster has. */
export const MOST_SLOTS = 30;

export const areSlotLevels = (levels: number[]): boolean =>
  levels.length > 0 && levels.length <= MOST_SLOTS && levels.every((level) => level > 0 && isSpellLevel(level));

/** Stands for any plain use of a slot of this level. */
export const slotAsSpell = (level: number, name = ""): Spell => ({
  id: "",
  name,
  level,
  source: "feature",
  school: "",
  time: "",
  prepared: true,
  learned: true,
});

/** The spell as written. */
export const baseParameters = ({ caster, options }: RuleContext, spell: Spell, level: number): CastParameters => ({
  level,
  casterLevel: casterLevelFor(caster, spell),
  extraScaling: 0,
  savePenalty: 0,
  perDie: 0,
  time: readTime(spell.time, options.bareTime),
});

/** Why the caster cannot cast anything just now. */
function incapacity({ body, caster }: RuleContext): Refused | undefined {
  if (body.dead) return refuse("dead");
  if (fatigueOf(body) === SEVERE && caster.hp && caster.hp.max > 0 && caster.hp.value <= 0) return refuse("collapsed");
  const timer = (["unconscious", "wait"] as const).find((name) => isRunning(body, name));
  return timer ? refuse(timer, { count: roundsLeft(body, timer, caster.round) }) : undefined;
}

/** Whether the module handles this cast. If not, the system does as it always has. */
export function handlesCast(ruleset: Ruleset, ctx: RuleContext, spell: Spell, level = spell.level): boolean {
  if (!classFor(ctx.caster, spell)) return false;
  // An unreadable level is taken over so that it can be refused.
  if (!isSpellLevel(level) || ruleset.pays(ctx, spell, level)) return true;
  // A free cantrip needs no entry, but it still may not spend an AD&D slot or slip past a wait.
  return level === 0 && spell.source === "book" && (ctx.caster.edition === "adnd" || !!incapacity(ctx));
}

/** The levels that a dialog offers. Only fifth edition upcasts. */
export function castLevels(ctx: RuleContext, spell: Spell): number[] {
  const upcasts = ctx.caster.edition === "5e" && spell.level > 0;
  return upcasts ? range(spell.level, Math.max(spell.level, highestLevel(ctx))) : [spell.level];
}

export const offeredChoices = (ruleset: Ruleset, ctx: RuleContext, spell: Spell, choices: Choices): Choice[] =>
  choices.free || !isSpellLevel(choices.level) ? [] : (ruleset.choices?.(ctx, spell, choices) ?? []);

function checkLevel({ caster }: RuleContext, spell: Spell, level: number): Refused | undefined {
  if (!isSpellLevel(spell.level) || !isSpellLevel(level)) return refuse("unreadableLevel", { spell: spell.name });
  const fixed = caster.edition === "adnd" || spell.level === 0;
  if (level < spell.level || (fixed && level !== spell.level))
    return refuse("wrongLevel", { spell: spell.name, level });
  return undefined;
}

/** Whether this user may cast it at no cost. */
export const mayWaive = (ctx: RuleContext, spell: Spell, level: number): boolean =>
  ctx.gm || (ctx.options.playersNoCost && level <= Math.max(spell.ownUse ? spell.level : 0, highestLevel(ctx, spell)));

function freeCast(effect: CastParameters, spell: Spell, waived: boolean): Quote {
  const lines = waived ? [phrase("card.waived", { spell: spell.name })] : [phrase("card.free")];
  return {
    tag: phrase("tag.free"),
    brief: phrase("tag.free"),
    cost: 0,
    effect,
    resolve: () => ({ change: {}, lines, result: { ...effect, cost: 0, goesOff: true } }),
  };
}

/** Marks the outcome as a cast, and starts the countdown of one that takes more than a round. */
function asCast(outcome: Outcome, { caster }: RuleContext, level: number): Outcome {
  const change: SharedChange = { cast: level, ...outcome.change };
  const { time, goesOff } = outcome.result ?? {};
  const left = time && goesOff ? secondsOf(time, caster.round) : 0;
  if (left > caster.round) change.timers = { ...change.timers, casting: { left } };
  return { ...outcome, change };
}

/** A name as the ledger keeps it, so that no name can make an entry large. */
export const shortName = (name: string): string => (name.length > 32 ? `${name.slice(0, 31)}…` : name);

/** The one quote behind the dialog, the spell list, the API and the charge. */
export function quoteCast(ruleset: Ruleset, ctx: RuleContext, spell: Spell, choices: Choices): Quote {
  const { level } = choices;
  const refused = checkLevel(ctx, spell, level) ?? checkChoices(offeredChoices(ruleset, ctx, spell, choices), choices);
  if (refused) return refused;
  const highest = highestLevel(ctx, spell);
  if (choices.free && level > Math.max(spell.level, highest)) return refuse("aboveHighest", { level, highest });
  const free = choices.free === true || (level === 0 && !ruleset.pays(ctx, spell, level));
  const quote = free
    ? freeCast(baseParameters(ctx, spell, level), spell, choices.free === true)
    : ruleset.quote(ctx, spell, choices);
  const unable = incapacity(ctx);
  if (unable) return { tag: quote.tag, brief: quote.brief, cost: quote.cost, ...unable };
  if (quote.refusal) return quote;
  return { ...quote, resolve: async (dice) => asCast(await quote.resolve(dice), ctx, level) };
}
