import { difference, sum, union } from "es-toolkit";
import * as v from "valibot";
import { classFor, highestLevel } from "../../model/caster";
import { durationPhrase, MINUTE } from "../../model/casting-time";
import type { Spell } from "../../model/creature";
import { phrase, refuse, type Refused } from "../../model/phrase";
import {
  oncePerContext,
  type ActionInput,
  type PlanOrRefusal,
  type Preparation,
  type RuleContext,
} from "../../model/ruleset";
import { optionalFields, wholeNumber, type Shape } from "../../model/stored";

/**
 * The spells held in mind. Fifth edition keeps that list itself. Elsewhere ours starts from the system's and takes
 * over at the first cast or change, so that the rules for changing it cannot be walked around.
 */

const ids = v.array(v.string());

export const preparationFields = {
  held: v.optional(ids),
  /** The caster's levels when the list was last changed. With fewer, only what fits is still held. */
  heldAt: v.optional(wholeNumber),
  /** A spell has been given up, so this is no longer a new caster's first list. */
  hasDropped: v.optional(v.boolean()),
};
export type PreparationState = Shape<typeof preparationFields>;

export const preparationChangeFields = optionalFields({ hold: ids, drop: ids, heldAt: wholeNumber });
export type PreparationChange = Shape<typeof preparationChangeFields>;

type PreparationContext = RuleContext<object, PreparationState>;
type Capacity = Preparation["capacity"];

export function changePreparation<State extends PreparationState>(
  state: State,
  { hold, drop = [], heldAt = state.heldAt }: PreparationChange,
): State {
  if (!hold && drop.length === 0) return heldAt === state.heldAt ? state : { ...state, heldAt };
  const held = difference(union(state.held ?? [], hold ?? []), drop);
  return { ...state, held, heldAt, hasDropped: drop.length > 0 || state.hasDropped };
}

/** The levelled spells that this ruleset pays for. */
export const ownBook = (ctx: RuleContext): Spell[] =>
  ctx.book().filter((spell) => spell.level > 0 && spell.source === "book" && classFor(ctx.caster, spell));

const groupKey = ({ level, calling }: Spell): string => `${calling ?? ""}${level}`;

/** The first of these spells that fit their places. */
function fitting(spells: Spell[], places: Capacity): Spell[] {
  const taken = new Map<string, number>();
  return spells.filter((spell) => {
    const count = (taken.get(groupKey(spell)) ?? 0) + 1;
    taken.set(groupKey(spell), count);
    return count <= places(spell);
  });
}

const levelsOf = ({ caster }: RuleContext): number => sum(caster.classes.map(({ level }) => level));

/** The list of a ruleset that has this many places for each spell. */
export function heldSpells<Context extends PreparationContext>(places: (ctx: Context, spell: Spell) => number) {
  const held = oncePerContext((ctx: Context): string[] => {
    const { held: stored, heldAt = 0 } = ctx.state;
    // A GM may have put in more than fit, so our own list is cut down only when levels have been lost.
    if (stored && levelsOf(ctx) >= heldAt) return stored;
    const listed = ownBook(ctx).filter(({ id, prepared }) => stored?.includes(id) ?? prepared);
    return fitting(listed, (spell) => places(ctx, spell)).map(({ id }) => id);
  });
  return {
    isHeld(ctx: Context, spell: Spell): boolean {
      if (spell.level === 0 || spell.source === "feature") return true;
      if (spell.level > highestLevel(ctx, spell)) return false;
      return ctx.caster.edition === "5e" ? spell.prepared : held(ctx).includes(spell.id);
    },
    /** Takes the list over from the system, if that is still to do. */
    takeOver(ctx: Context): PreparationChange {
      if (ctx.caster.edition === "5e" || ctx.state.heldAt !== undefined) return {};
      return { hold: ctx.state.held ? undefined : held(ctx), heldAt: levelsOf(ctx) };
    },
  };
}

export interface Study {
  preparation: Preparation;
  minutesPerLevel: number;
  /** Whether these changes need neither time nor rest. A GM's never do. */
  isFree?(dropped: Spell[]): boolean;
  /** Why a change that is not free cannot be made now. */
  obstacle?: Refused;
}

/** Holds exactly the spells in `targets`. */
export function planStudy(
  ctx: PreparationContext,
  { targets }: ActionInput,
  study: Study,
): PlanOrRefusal<PreparationChange> {
  if (!targets) return refuse("nothingToDo");
  const { preparation } = study;
  const book = ownBook(ctx);
  const wanted = book.filter(({ id }) => targets.includes(id));
  const added = wanted.filter((spell) => !preparation.isPrepared(spell));
  const dropped = book.filter((spell) => preparation.isPrepared(spell) && !wanted.includes(spell));
  const free = ctx.gm || study.isFree?.(dropped) === true;

  const unplaced = added.find((spell) => spell.level > highestLevel(ctx, spell));
  if (unplaced) return refuse("noPlace", { spell: unplaced.name });
  if (!ctx.gm) {
    const unknown = added.find((spell) => !preparation.knows(spell));
    if (unknown) return refuse("unlearned", { spell: unknown.name });
    const fit = fitting(wanted, (spell) => preparation.capacity(spell));
    const extra = wanted.find(
      (spell) => !fit.includes(spell) && added.some((each) => groupKey(each) === groupKey(spell)),
    );
    if (extra) return refuse("tooManyHeld", { level: extra.level, count: preparation.capacity(extra) });
  }
  if (!free && study.obstacle) return study.obstacle;

  const seconds = free ? 0 : sum(added.map(({ level }) => level)) * study.minutesPerLevel * MINUTE;
  const before = ctx.state.held ?? [];
  const after = wanted.map(({ id }) => id);
  const change = {
    hold: difference(after, before),
    drop: difference(before, after),
    heldAt: levelsOf(ctx),
    pass: seconds > 0 ? ({ seconds, activity: "walking", idle: true } as const) : undefined,
  };
  const spells = added.map(({ name }) => name);
  const time = durationPhrase(seconds, ctx.caster.round);
  const lines = seconds > 0 ? [phrase("card.studied", { spells, time })] : [];
  return {
    preview: seconds > 0 ? phrase("study.takes", { time }) : phrase("study.free"),
    resolve: () => ({ change, lines }),
  };
}
