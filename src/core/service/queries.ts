import { undoableEntries, undoRefusal } from "../ledger/undo";
import { canSee, canSeeSpell } from "../ledger/visibility";
import { cannotAct } from "../model/can-act";
import type { Spell } from "../model/creature";
import { handlesCast } from "../model/quote";
import type { PoolView, Summary } from "../model/ruleset";
import { mapTimers, roundsLeft, type Timers } from "../model/shared-state";
import { summaryOf as fullSummaryOf } from "../model/summary";
import type { ChatCardData } from "./chat-card";
import type { CasterLookup, CasterSnapshot } from "./reader";

/** Questions about a caster. What they give is fit to show to the user who read it. */

/**
 * Whether the module takes this cast, to charge it or to refuse it. Otherwise the system does as it always has.
 * A cast by an actor with invalid data is taken, so that it is refused and not paid for in slots.
 */
export function isOurCast(lookup: CasterLookup, spell: Spell, level = spell.level): boolean {
  if (lookup.status !== "caster") return lookup.status === "invalid";
  const { ruleset, ctx } = lookup;
  // Even a free cantrip abandons a long casting.
  return handlesCast(ruleset, ctx, spell, level) || (!!ctx.body.heldSpell && level === 0 && spell.source === "book");
}

/** The most points that a caster can put into a save now. 0 for anyone else. */
export const mostDefence = (lookup: CasterLookup): number =>
  lookup.status === "caster" && !cannotAct(lookup.ctx) ? (lookup.ruleset.actions.defend?.most?.(lookup.ctx) ?? 0) : 0;

/** The general pool first. Empty for an actor that has none. */
export const poolsOf = (lookup: CasterLookup): PoolView[] =>
  lookup.status === "caster" ? (lookup.ruleset.summary(lookup.ctx).pools ?? []) : [];

/** The countdowns. Of one from a cast that they did not see, an owner gets the time alone and anyone else nothing. */
export const timersOf = ({ ctx, viewer }: CasterSnapshot): Timers =>
  mapTimers(ctx.body.timers, (timer, name) => {
    if (name.startsWith("closed:")) return undefined;
    if (canSee(timer, viewer)) return timer;
    return viewer.owner ? { left: timer.left } : undefined;
  });

/** How the caster stands, less any row that would name a spell that this user did not see cast. */
export function summaryOf({ ruleset, ctx, ledger, viewer }: CasterSnapshot): Summary {
  const summary = fullSummaryOf(ruleset, ctx);
  const isSeen = (spell: unknown) => typeof spell !== "string" || canSeeSpell(ledger, spell, viewer);
  return {
    ...summary,
    checkGroups: summary.checkGroups?.filter(({ label }) => isSeen(label)),
    counters: summary.counters?.filter(({ spell }) => isSeen(spell)),
  };
}

export interface EntryStatus {
  undone: boolean;
  canUndo: boolean;
  /** No entry has come since, so its card may offer what can be done next. */
  isLatest: boolean;
}

/** What the ledger adds to a card. Nothing once its entry is no longer recent. */
export function entryStatus({ ledger, viewer, now }: CasterSnapshot, key: string): EntryStatus | undefined {
  const recent = undoableEntries(ledger);
  const entry = recent.find((each) => each.key === key);
  if (!entry) return undefined;
  // A GM can still undo our part of a system's rest from the history, where it is plain that no more is meant.
  const isOffered = viewer.owner && !entry.systemRest && !entry.changes?.[0]?.whileHeld;
  return {
    undone: entry.live <= 0,
    canUndo: isOffered && !undoRefusal(recent, entry, viewer, now),
    isLatest: entry === recent.findLast(({ kind }) => kind !== "round"),
  };
}

export interface Casting {
  /** The key of the cast's entry. */
  key: string;
  spell?: string;
  rounds: number;
  ready: boolean;
  damaged: boolean;
}

/** The long casting that is held, if this user may know of it. */
export function castingOf(snapshot: CasterSnapshot): Casting | undefined {
  const { body, caster } = snapshot.ctx;
  const timer = timersOf(snapshot).casting;
  if (!body.heldSpell || !timer) return undefined;
  return {
    key: body.timers.casting?.key ?? "",
    spell: timer.label,
    rounds: roundsLeft(body, "casting", caster.round),
    ready: !!body.heldSpell.ready || !body.fighting,
    damaged: !!body.heldSpell.damaged,
  };
}

export type HeldStatus = "held" | "ready" | "released" | "lost" | "abandoned";

/** What became of the long casting of a card or a prompt. Nothing for any other card, or one undone or long past. */
export function heldStatus(snapshot: CasterSnapshot, card: ChatCardData): HeldStatus | undefined {
  const key = card.held ? card.key : card.castKey;
  const casting = castingOf(snapshot);
  if (key && casting?.key === key) return casting.ready ? "ready" : "held";
  const standing = snapshot.ledger.entries.filter(({ live }) => live > 0);
  const index = standing.findIndex((entry) => entry.key === key);
  if (index < 0) return undefined;
  const end = standing
    .slice(index + 1)
    .find(({ changes }) => changes?.some(({ timers, rest }) => timers?.casting ?? rest));
  if (!end) return "held";
  return end.kind === "release" ? "released" : end.kind === "cast" || end.kind === "rest" ? "abandoned" : "lost";
}
