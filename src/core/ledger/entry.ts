import * as v from "valibot";
import { actorCostFields, type ActorCost, type Ruleset } from "../model/ruleset";
import { sharedChangeFields, sharedFields, type SharedChange, type SharedState } from "../model/shared-state";
import { finite, isRecord, wholeNumber } from "../model/stored";

/** One thing that happened to a caster. It stores what came of it, so folding needs no dice and no options. */
export interface Entry {
  /** One more than the highest that its writer had seen. Clocks would misorder entries. */
  seq: number;
  /** It counts while this is above 0. A number, so that a system's own refund can subtract from it. */
  live: number;
  /** World time, in seconds. */
  at: number;
  /** The id of the user. */
  by: string;
  /** The id of the ruleset. */
  rules: string;
  /** "cast", "rest", or the name of an action. Most entries are casts, and leave it out when stored. */
  kind: string;
  name?: string;
  changes?: SharedChange[];
  /** What holds from here on even if the entry is undone: level dice, rates of recovery, being in combat. */
  terms?: SharedChange;
  toll?: ActorCost;
  /** What else the system spent in the same write, in the host's own shape, for the host to give back on undo. */
  host?: Record<string, unknown>;
  /** The toll has been given back. */
  repaid?: boolean;
  /** It rolled our dice, so only a GM may undo it. */
  rolled?: boolean;
}

export interface KeyedEntry extends Entry {
  key: string;
}

export interface State {
  /** The latest world time on record. Missing before the first entry. */
  time?: number;
  body: SharedState;
  /** Each ruleset's own state, kept while another is in use. */
  rulesets: Partial<Record<string, object>>;
}

/** The state after every entry up to and including `upTo`. It never changes once written. */
export interface Checkpoint {
  upTo: number;
  state: State;
}

/** One write to a ledger. */
export interface Patch {
  entries: Record<string, Partial<Entry>>;
  checkpoints?: Record<string, Checkpoint>;
  /** Paths to delete, such as "entries.a1b2c3d4". */
  remove?: string[];
}

function entrySchema({ id, changeFields }: Ruleset) {
  const change = v.strictObject({ ...sharedChangeFields, ...changeFields });
  return v.strictObject({
    seq: v.pipe(wholeNumber, v.minValue(1)),
    live: finite,
    at: finite,
    by: v.string(),
    rules: v.literal(id),
    kind: v.optional(v.string(), "cast"),
    name: v.optional(v.string()),
    changes: v.optional(v.array(change)),
    terms: v.optional(change),
    toll: v.optional(v.strictObject(actorCostFields)),
    host: v.optional(v.custom<Record<string, unknown>>(isRecord)),
    repaid: v.optional(v.boolean()),
    rolled: v.optional(v.boolean()),
  });
}

export function ledgerSchemas(rulesets: readonly Ruleset[]) {
  const states = rulesets.map(({ id, stateFields }) => [id, v.optional(v.strictObject(stateFields))] as const);
  const state = v.strictObject({
    time: v.optional(finite),
    body: v.strictObject(sharedFields),
    rulesets: v.strictObject(Object.fromEntries(states)),
  });
  // Valibot's `variant` does the same, but weighs more than the start-up script can spare.
  const entries = new Map<unknown, v.GenericSchema<unknown, Entry>>(
    rulesets.map((each) => [each.id, entrySchema(each)]),
  );
  const noSuchRuleset = v.object({ rules: v.picklist([]) });
  const entry = v.lazy((raw) => entries.get(isRecord(raw) && raw.rules) ?? noSuchRuleset) as v.GenericSchema<
    unknown,
    Entry
  >;
  const checkpoint: v.GenericSchema<unknown, Checkpoint> = v.strictObject({ upTo: wholeNumber, state });
  return { entry, checkpoint };
}
