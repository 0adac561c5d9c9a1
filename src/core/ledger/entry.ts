import { memoize } from "es-toolkit";
import * as v from "valibot";
import {
  actorCostFields,
  VERDICTS,
  type ActorCost,
  type RestEffect,
  type Ruleset,
  type Verdict,
} from "../model/ruleset";
import type { SharedChange, SharedState, Visibility } from "../model/shared-state";
import { sharedChangeFields, sharedFields, visibilitySchema } from "../model/shared-state";
import { finite, isRecord, nonNegative, wholeNumber } from "../model/stored";

/** A shared change, with the fields of the entry's ruleset. */
export interface Change extends SharedChange {
  /** What a rest does under each other ruleset that the caster has played, by its id. */
  otherRulesets?: Partial<Record<string, RestEffect>>;
}

/** One thing that happened to a caster. It stores what came of it, so folding needs no dice and no options. */
export interface Entry {
  /** Its place in the order: one more than the highest that its writer had seen. Clocks would misorder entries. */
  seq: number;
  /** It counts while this is above 0. A number, so that a system's own refund can subtract from it. */
  live: number;
  /** World time, in seconds. */
  at: number;
  /** The id of the user. Blank for what the module did by itself. */
  by: string;
  /** The id of the ruleset. Missing for an actor on plain slots. */
  ruleset?: string;
  /** "cast", "rest", or the name of an action. Most entries are casts, and leave it out when stored. */
  kind: string;
  name?: string;
  verdict?: Verdict;
  /** Who saw its card. Missing if everyone did. */
  visibility?: Visibility;
  changes?: Change[];
  /** What holds from here on even if the entry is undone: level dice, rates of recovery, being in combat. */
  permanent?: SharedChange;
  actorCost?: ActorCost;
  /** `actorCost` has been given back. */
  refunded?: boolean;
  /** What the adapter needs for an undo or a release, in a shape of its own. */
  systemData?: Record<string, unknown>;
  /** Only a GM may undo it, since dice were seen that it rolled or changed. */
  undoBy?: "gm";
  /** It is our part of a rest of the system's, which an undo cannot take back. */
  systemRest?: boolean;
}

export interface KeyedEntry extends Entry {
  key: string;
}

export interface State {
  /** The latest world time on record. Missing before the first entry. */
  time?: number;
  /** While the clock is behind `time`: the moment from which timers run. They must not stand still in a fight. */
  timersFrom?: number;
  body: SharedState;
  /** Each ruleset's own state, kept while another is in use. */
  rulesets: Partial<Record<string, object>>;
}

/** The state after the entries up to and including `upTo`. It never changes once written. */
export interface Checkpoint {
  upTo: number;
  state: State;
  /** How many entries are in it. Of two that reach as far, the one with more has all of the other's. */
  count?: number;
  /** The entries that its write deleted. Any other up to `upTo` arrived late, and still counts. Format 1 has no list. */
  deleted?: string[];
}

/** One write to a ledger. */
export interface Patch {
  entries: Record<string, Partial<Entry>>;
  checkpoints?: Record<string, Checkpoint>;
  /** Paths to delete, such as "entries.a1b2c3d4". */
  remove?: string[];
}

const byRuleset = (rulesets: readonly Ruleset[], schemaOf: (ruleset: Ruleset) => v.GenericSchema) =>
  v.strictObject(Object.fromEntries(rulesets.map((ruleset) => [ruleset.id, v.optional(schemaOf(ruleset))])));

/** Kept, since they take milliseconds to build, and both the reader and the writer need them. */
export const ledgerSchemas = memoize((rulesets: readonly Ruleset[]) => {
  const otherRulesets = byRuleset(rulesets, ({ changeFields }) =>
    v.partial(v.strictObject({ change: v.strictObject(changeFields), idle: v.boolean() })),
  );

  const entryUnder = (ruleset?: Ruleset) => {
    const fields = { ...sharedChangeFields, ...ruleset?.changeFields };
    return v.strictObject({
      seq: v.pipe(nonNegative, v.gtValue(0)),
      live: finite,
      at: finite,
      by: v.optional(v.string(), ""),
      ruleset: ruleset ? v.literal(ruleset.id) : v.optional(v.undefined()),
      kind: v.optional(v.string(), "cast"),
      name: v.optional(v.string()),
      verdict: v.optional(v.picklist(VERDICTS)),
      visibility: v.optional(visibilitySchema),
      changes: v.optional(v.array(v.strictObject({ ...fields, otherRulesets: v.optional(otherRulesets) }))),
      permanent: v.optional(v.strictObject(fields)),
      actorCost: v.optional(v.strictObject(actorCostFields)),
      refunded: v.optional(v.boolean()),
      systemData: v.optional(v.custom<Record<string, unknown>>(isRecord)),
      undoBy: v.optional(v.literal("gm")),
      systemRest: v.optional(v.boolean()),
    });
  };

  const checkpoint = v.strictObject({
    upTo: nonNegative,
    count: v.optional(wholeNumber),
    deleted: v.optional(v.array(v.string())),
    state: v.strictObject({
      time: v.optional(finite),
      timersFrom: v.optional(finite),
      body: v.strictObject(sharedFields),
      rulesets: byRuleset(rulesets, ({ stateFields }) => v.strictObject(stateFields)),
    }),
  });

  // The rulesets' fields are known only at run time.
  return {
    entry: v.variant("ruleset", [...rulesets, undefined].map(entryUnder)) as v.GenericSchema<unknown, Entry>,
    checkpoint: checkpoint as v.GenericSchema<unknown, Checkpoint>,
  };
});

export type LedgerSchemas = ReturnType<typeof ledgerSchemas>;
