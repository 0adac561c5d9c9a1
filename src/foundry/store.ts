import type { Patch } from "../ledger/entry";
import type { Pending } from "../play/draft";
import type { Store } from "../play/ports";
import type { Toll } from "../rules/ruleset";
import { FORMAT, isRecord } from "../rules/stored";
import { flagPath, storedFlag, update } from "./flags";
import { deleting } from "./generation";
import { modifiersOf } from "./modifiers";
import { MODULE, runtime } from "./runtime";
import { houseRules } from "./settings";
import { showStatuses } from "./statuses";
import type { Updates } from "./system-host";

/** An unlinked token sees its base actor's flags through the merge, so each keeps its ledger under its own key. */
export const ledgerKey = (actor: Actor): string => (actor.isToken ? "tokenLedger" : "ledger");

export const livePath = (actor: Actor, key: string): string => `${flagPath(ledgerKey(actor))}.entries.${key}.live`;

function updatesFor(actor: Actor, patch: Patch, toll?: Toll, sign: 1 | -1 = 1): Updates {
  const root = flagPath(ledgerKey(actor));
  const paid = toll ? runtime.host.tollUpdates(actor, toll, sign) : { actor: {} };
  const changes: Record<string, unknown> = { ...paid.actor, [`${root}.format`]: FORMAT };
  for (const part of ["entries", "checkpoints"] as const) {
    for (const [key, value] of Object.entries(patch[part] ?? {})) changes[`${root}.${part}.${key}`] = value;
  }
  for (const path of patch.remove ?? []) Object.assign(changes, deleting(`${root}.${path}`));
  return { ...paid, actor: changes };
}

/** An entry and its toll, ready to join a system's own write. */
export const pendingUpdates = (actor: Actor, { patch, toll }: Pending): Updates => updatesFor(actor, patch, toll);

/** Throws away the ledger or the profile. Only ever at the GM's word. */
export function resetStored(actor: Actor, part: string): Promise<unknown> {
  const scopeIsSound = isRecord((actor._source.flags as Record<string, unknown>)[MODULE]);
  return update(
    actor,
    deleting(scopeIsSound ? flagPath(part === "profile" ? part : ledgerKey(actor)) : `flags.${MODULE}`),
  );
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
  rules: houseRules,
  rawLedger: (actor) => storedFlag(actor, ledgerKey(actor)),
  rawProfile: (actor) => storedFlag(actor, "profile"),
  modifiers: modifiersOf,
  showStatuses,

  async write(actor, patch, toll, sign) {
    const { actor: changes, items = [] } = updatesFor(actor, patch, toll, sign);
    // Items follow only an entry that was accepted.
    if ((await update(actor, changes)) && items.length > 0) await actor.updateEmbeddedDocuments("Item", items);
  },
};
