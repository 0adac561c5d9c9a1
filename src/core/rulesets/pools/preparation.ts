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
import { optionalFields, type Shape } from "../../model/stored";
import { sum } from "../../model/tables";

/**
 * The spells held in mind. Fifth edition keeps that list itself. Elsewhere ours starts from the system's and takes
 * over at the first cast or change, so that the rules for changing it cannot be walked around.
 */

const ids = v.array(v.string());

export const preparationFields = { held: v.optional(ids) };
export type PreparationState = Shape<typeof preparationFields>;

export const preparationChangeFields = optionalFields({ hold: ids, drop: ids });
export type PreparationChange = Shape<typeof preparationChangeFields>;

type PreparationContext = RuleContext<object, PreparationState>;
type Capacity = Preparation["capacity"];

export function changePreparation<State extends PreparationState>(
  state: State,
  { hold, drop }: PreparationChange,
): State {
  if (!hold && !drop) return state;
  return { ...state, held: [...new Set([...(state.held ?? []), ...(hold ?? [])])].filter((id) => !drop?.includes(id)) };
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

/** What the system has memorised, as far as there are places for it. */
const systemPrepared = oncePerContext((ctx: RuleContext, places: Capacity) =>
  fitting(
    ownBook(ctx).filter(({ prepared }) => prepared),
    places,
  ).map(({ id }) => id),
);

export function isHeld(ctx: PreparationContext, spell: Spell, places: Capacity): boolean {
  if (spell.level === 0 || spell.source === "feature") return true;
  if (spell.level > highestLevel(ctx, spell)) return false;
  if (ctx.caster.edition === "5e") return spell.prepared;
  return (ctx.state.held ?? systemPrepared(ctx, places)).includes(spell.id);
}

/** Takes the list over from the system, if that is still to do. */
export const importSystemPrepared = (ctx: PreparationContext, places: Capacity): PreparationChange =>
  ctx.caster.edition === "adnd" && !ctx.state.held ? { hold: systemPrepared(ctx, places) } : {};

export interface Study {
  memory: Preparation;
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
  const { memory } = study;
  const book = ownBook(ctx);
  const wanted = book.filter(({ id }) => targets.includes(id));
  const added = wanted.filter((spell) => !memory.isPrepared(spell));
  const dropped = book.filter((spell) => memory.isPrepared(spell) && !wanted.includes(spell));
  const free = ctx.gm || study.isFree?.(dropped) === true;

  const unplaced = added.find((spell) => spell.level > highestLevel(ctx, spell));
  if (unplaced) return refuse("noPlace", { spell: unplaced.name });
  if (!ctx.gm) {
    const unknown = added.find((spell) => !memory.knows(spell));
    if (unknown) return refuse("unlearned", { spell: unknown.name });
    const fit = fitting(wanted, (spell) => memory.capacity(spell));
    const extra = wanted.find(
      (spell) => !fit.includes(spell) && added.some((each) => groupKey(each) === groupKey(spell)),
    );
    if (extra) return refuse("tooManyHeld", { level: extra.level, count: memory.capacity(extra) });
  }
  if (!free && study.obstacle) return study.obstacle;

  const seconds = free ? 0 : sum(added.map(({ level }) => level)) * study.minutesPerLevel * MINUTE;
  const before = ctx.state.held ?? [];
  const after = wanted.map(({ id }) => id);
  const change = {
    hold: after.filter((id) => !before.includes(id)),
    drop: before.filter((id) => !after.includes(id)),
    pass: seconds > 0 ? ({ seconds, activity: "walking", idle: true } as const) : undefined,
  };
  const spells = added.map(({ name }) => name).join(", ");
  const time = durationPhrase(seconds, ctx.caster.round);
  const lines = seconds > 0 ? [phrase("card.studied", { spells, time })] : [];
  return {
    preview: seconds > 0 ? phrase("study.takes", { time }) : phrase("study.free"),
    resolve: () => ({ change, lines }),
  };
}
