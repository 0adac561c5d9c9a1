import * as v from "valibot";
import type { Ruleset } from "../rules/ruleset";
import { isRecord, openStored, parseStored } from "../rules/stored";
import { ledgerSchemas, type Checkpoint, type Entry, type KeyedEntry, type Patch, type State } from "./entry";
import { emptyState, fold } from "./fold";

/** With this many entries unfolded, the next append writes a checkpoint. */
export const FOLD_AT = 150;
/** How many entries a checkpoint leaves unfolded: a write may arrive this many steps late and still count. */
export const MARGIN = 100;

/** A stored ledger, validated, ordered and folded. */
export interface Ledger {
  checkpoint: Checkpoint;
  /** Those after the checkpoint, oldest first. */
  entries: KeyedEntry[];
  /** After the last entry. */
  state: State;
  /** The paths that the next checkpoint clears away: older checkpoints, and what they cover or left behind. */
  litter: string[];
}

const section = v.optional(v.custom<Record<string, unknown>>(isRecord), () => ({}));
const outline = v.strictObject({ entries: section, checkpoints: section });

/** Not `localeCompare`: every client must sort alike. */
const byKey = (a: { key: string }, b: { key: string }) => (a.key < b.key ? -1 : 1);

/** The reader throws `DamagedData`, naming the field. */
export function ledgerReader(rulesets: readonly Ruleset[]): (raw: unknown) => Ledger {
  const schemas = ledgerSchemas(rulesets);
  return (raw) => {
    const stored = parseStored(outline, openStored(raw, "ledger"), "ledger");
    const checkpoints = Object.entries(stored.checkpoints)
      .map(([key, each]) => ({ key, ...parseStored(schemas.checkpoint, each, `ledger.checkpoints.${key}`) }))
      .sort((a, b) => a.upTo - b.upTo || byKey(a, b));
    const checkpoint = checkpoints.at(-1) ?? { upTo: 0, state: emptyState() };
    const litter = checkpoints.map(({ key }) => `checkpoints.${key}`);

    const entries: KeyedEntry[] = [];
    for (const [key, each] of Object.entries(stored.entries)) {
      const entry = isFragment(each) ? undefined : parseStored(schemas.entry, each, `ledger.entries.${key}`);
      if (entry && entry.seq > checkpoint.upTo) entries.push(Object.assign(entry, { key }));
      else litter.push(`entries.${key}`);
    }
    entries.sort((a, b) => a.seq - b.seq || byKey(a, b));
    return { checkpoint, entries, litter, state: fold(checkpoint.state, entries, rulesets) };
  };
}

/** What an undo leaves when it lands just after its entry was folded away. */
const isFragment = (raw: unknown): boolean =>
  isRecord(raw) && Object.keys(raw).every((field) => field === "live" || field === "repaid");

/** The write that adds an entry, with a checkpoint under `spareKey` when one is due. */
export function append(
  ledger: Ledger,
  key: string,
  draft: Omit<Entry, "seq" | "live">,
  spareKey: string,
  rulesets: readonly Ruleset[],
): Patch {
  const { entries, checkpoint, litter } = ledger;
  const seq = (entries.at(-1)?.seq ?? checkpoint.upTo) + 1;
  const patch: Patch = { entries: { [key]: { seq, live: 1, ...draft } } };
  const upTo = entries.length >= FOLD_AT ? entries.at(-MARGIN - 1)?.seq : undefined;
  if (upTo === undefined) return patch;
  const folded = entries.filter((entry) => entry.seq <= upTo);
  return {
    ...patch,
    checkpoints: { [spareKey]: { upTo, state: fold(checkpoint.state, folded, rulesets) } },
    remove: [...litter, ...folded.map((entry) => `entries.${entry.key}`)],
  };
}
