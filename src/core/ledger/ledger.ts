import type { Ruleset } from "../model/ruleset";
import { InvalidData, parseStored } from "../model/stored";
import type { Checkpoint, Entry, KeyedEntry, LedgerSchemas, Patch, State } from "./entry";
import { fold } from "./fold";

/** With this many entries unfolded, the next append writes a checkpoint. */
const FOLD_AT = 150;
/** How many entries a checkpoint leaves unfolded. */
const MARGIN = 100;

/** No sum of such numbers can reach Infinity, which JSON cannot hold. */
const LARGEST_NUMBER = 1e15;
const LONGEST_ENTRY = 50_000;

/** A stored ledger, validated, ordered and folded. */
export interface Ledger {
  checkpoint: Checkpoint;
  /** Those that the checkpoint does not hold, oldest first. */
  entries: KeyedEntry[];
  /** After the last entry. */
  state: State;
  /** What the next checkpoint deletes: older checkpoints, and entries that no longer count. */
  stale: { checkpoints: string[]; entries: string[] };
  /** An unlinked token's, before its first entry. Its checkpoint is its actor's, and is not yet stored. */
  inherited?: boolean;
}

export type NewEntry = Omit<Entry, "seq" | "live"> & { seq?: number };

export const startingFrom = (state: State): Checkpoint => ({ upTo: 0, count: 0, deleted: [], state });

export const nextSeq = ({ entries, checkpoint }: Ledger): number =>
  Math.floor(Math.max(entries.at(-1)?.seq ?? 0, checkpoint.upTo)) + 1;

/** The write that adds an entry, with a checkpoint under `checkpointKey` when one is due. */
export function append(
  ledger: Ledger,
  key: string,
  { seq = nextSeq(ledger), kind, by, ...fields }: NewEntry,
  checkpointKey: string,
  rulesets: readonly Ruleset[],
): Patch {
  const { entries, checkpoint, stale } = ledger;
  const patch: Patch = {
    entries: { [key]: { seq, live: 1, ...fields, by: by || undefined, kind: kind === "cast" ? undefined : kind } },
  };
  if (ledger.inherited) return { ...patch, checkpoints: { [checkpointKey]: checkpoint } };
  if (entries.length < FOLD_AT) return patch;

  const upTo = Math.max(checkpoint.upTo, entries.at(-MARGIN - 1)?.seq ?? 0);
  const folded = entries.filter((entry) => entry.seq <= upTo);
  const deleted = [...stale.entries, ...folded.map((entry) => entry.key)];
  const count = (checkpoint.count ?? 0) + folded.length;
  return {
    ...patch,
    checkpoints: { [checkpointKey]: { upTo, count, deleted, state: fold(checkpoint.state, folded, rulesets) } },
    remove: [...stale.checkpoints.map((each) => `checkpoints.${each}`), ...deleted.map((each) => `entries.${each}`)],
  };
}

/** The patch as it will be stored. Throws `InvalidData` if the reader would then refuse it. */
export function storable(patch: Patch, schemas: LedgerSchemas): Patch {
  const text = JSON.stringify(patch.entries, (name, value: unknown) => {
    // Foundry splits a key at its dots.
    const isBad = name.includes(".") || (typeof value === "number" && !(Math.abs(value) <= LARGEST_NUMBER));
    if (isBad) throw new InvalidData(name);
    return value;
  });
  if (text.length > LONGEST_ENTRY) throw new InvalidData("entry");
  // The round trip drops what is undefined, which Foundry would store as null or not at all.
  const stored = JSON.parse(JSON.stringify(patch)) as Patch;
  for (const entry of Object.values(stored.entries)) parseStored(schemas.entry, entry, "entry");
  for (const each of Object.values(stored.checkpoints ?? {})) parseStored(schemas.checkpoint, each, "checkpoint");
  return stored;
}
