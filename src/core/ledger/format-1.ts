import { mapKeys, omit } from "es-toolkit";
import { isRecord } from "../model/stored";

/**
 * Format 1 is upgraded entry by entry as it is read, and never rewritten: a rewrite could lose another client's write.
 * Old entries leave the ledger as checkpoints fold them.
 */

const RENAMED: Partial<Record<string, string>> = {
  rules: "ruleset",
  terms: "permanent",
  toll: "actorCost",
  repaid: "refunded",
  host: "systemData",
};

/** Gives any other entry back as it is. */
export function upgradeEntry(raw: unknown): unknown {
  if (!isRecord(raw) || !("rules" in raw)) return raw;
  const fields = typeof raw.rolled === "boolean" ? omit(raw, ["rolled"]) : raw;
  return {
    // Format 1 did not record who saw a card, so a cast is taken to have been private.
    ...((raw.kind ?? "cast") === "cast" && { visibility: "owners" }),
    ...(raw.rolled === true && { undoBy: "gm" }),
    ...mapKeys(fields, (_value, name) => RENAMED[name] ?? name),
  };
}
