import type { Ruleset } from "../model/ruleset";
import type { Checkpoint, Entry, KeyedEntry, Patch, State } from "./entry";
import { fold } from "./fold";

/** With this many entries unfolded, the next append writes a checkpoint. */
const FOLD_AT = 150;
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
  stalePaths: string[];
}

/** The write that adds an entry, with a checkpoint under `spareKey` when one is due. */
export function append(
  ledger: Ledger,
  key: string,
  draft: Omit<Entry, "seq" | "live">,
  checkpointKey: string,
  rulesets: readonly Ruleset[],
): Patch {
  const { entries, checkpoint, stalePaths: litter } = ledger;
  const seq = (entries.at(-1)?.seq ?? checkpoint.upTo) + 1;
  const patch: Patch = {
    entries: { [key]: { seq, live: 1, ...draft, kind: draft.kind === "cast" ? undefined : draft.kind } },
  };
  const upTo = entries.length >= FOLD_AT ? entries.at(-MARGIN - 1)?.seq : undefined;
  if (upTo === undefined) return patch;
  const folded = entries.filter((entry) => entry.seq <= upTo);
  return {
    ...patch,
    checkpoints: { [checkpointKey]: { upTo, state: fold(checkpoint.state, folded, rulesets) } },
    remove: [...litter, ...folded.map((entry) => `entries.${entry.key}`)],
  };
}
