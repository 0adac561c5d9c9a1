import type { Patch } from "../core/ledger/entry";
import { FORMAT } from "../core/model/stored";
import type { Store } from "../core/service/ports";
import { holderOf } from "./actors";
import { deleting } from "./compat";
import { flagPath, storedFlag } from "./flags";
import { modifiersOf } from "./modifiers";
import { houseRules } from "./settings";
import { isMarkedDead } from "./statuses";

/** An unlinked token sees its base actor's flags through the merge, so each keeps its ledger under its own key. */
export const ledgerKey = (actor: Actor) => (actor.isToken ? "tokenLedger" : "ledger");

export const livePath = (actor: Actor, key: string): string => flagPath(`${ledgerKey(actor)}.entries.${key}.live`);

/** The part of an update that applies a patch. It must go to the actor's `holderOf`. */
export function ledgerChanges(actor: Actor, patch: Patch): Record<string, unknown> {
  const root = flagPath(ledgerKey(actor));
  const changes: Record<string, unknown> = { [`${root}.format`]: FORMAT };
  for (const part of ["entries", "checkpoints"] as const) {
    for (const [key, value] of Object.entries(patch[part] ?? {})) changes[`${root}.${part}.${key}`] = value;
  }
  for (const path of patch.remove ?? []) Object.assign(changes, deleting(`${root}.${path}`));
  return changes;
}

export const store: Store<Actor> = {
  idOf: (actor) => actor.uuid,
  newKey: () => foundry.utils.randomID(8),
  houseRules,
  rawLedger: (actor) => storedFlag(holderOf(actor), ledgerKey(actor)),
  rawProfile: (actor) => storedFlag(actor, "profile"),
  modifiers: modifiersOf,
  baseActorOf: (actor) => actor.token?.baseActor ?? undefined,
  isMarkedDead,
};
