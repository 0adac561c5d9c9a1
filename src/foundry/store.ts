import type { Patch } from "../core/ledger/entry";
import { FORMAT, isRecord } from "../core/model/stored";
import type { Store } from "../core/service/ports";
import { deleting } from "./compat";
import { flagPath, storedFlag } from "./flags";
import { modifiersOf } from "./modifiers";
import { houseRules } from "./settings";

/** An unlinked token sees its base actor's flags through the merge, so each keeps its ledger under its own key. */
export const ledgerKey = (actor: Actor): string => (actor.isToken ? "tokenLedger" : "ledger");

export const livePath = (actor: Actor, key: string): string => `${flagPath(ledgerKey(actor))}.entries.${key}.live`;

/** The part of an actor's update that applies a patch. */
export function ledgerChanges(actor: Actor, patch: Patch): Record<string, unknown> {
  const root = flagPath(ledgerKey(actor));
  const changes: Record<string, unknown> = { [`${root}.format`]: FORMAT };
  for (const part of ["entries", "checkpoints"] as const) {
    for (const [key, value] of Object.entries(patch[part] ?? {})) changes[`${root}.${part}.${key}`] = value;
  }
  for (const path of patch.remove ?? []) Object.assign(changes, deleting(`${root}.${path}`));
  return changes;
}

/** An actor made from a token takes over that token's ledger, which its own tokens must not inherit. */
export function adoptTokenLedger(actor: Actor): void {
  const ledger = storedFlag(actor, "tokenLedger");
  if (!isRecord(ledger)) return;
  actor.updateSource({ ...deleting(flagPath("tokenLedger")), ...deleting(flagPath("ledger")) });
  actor.updateSource({ [flagPath("ledger")]: ledger });
}

export const store: Store<Actor> = {
  idOf: (actor) => actor.uuid,
  newKey: () => foundry.utils.randomID(8),
  houseRules: houseRules,
  rawLedger: (actor) => storedFlag(actor, ledgerKey(actor)),
  rawProfile: (actor) => storedFlag(actor, "profile"),
  modifiers: modifiersOf,
};
