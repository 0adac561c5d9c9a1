import { pickBy } from "es-toolkit";
import type { KeyedEntry } from "../core/ledger/entry";
import { startingFrom } from "../core/ledger/ledger";
import type { ActorCost } from "../core/model/ruleset";
import { FORMAT, isRecord } from "../core/model/stored";
import { unlinkedTokensOf } from "./actors";
import { deleting, replacing } from "./compat";
import { flagPath, storedFlag, update } from "./flags";
import { runtime } from "./runtime";

/** An unlinked token is a caster of its own. These keep it apart from its actor, and carry it across a change of link. */

/** An actor made from a token takes over that token's ledger, which its own tokens must not inherit. */
export function adoptTokenLedger(actor: Actor): void {
  const ledger = storedFlag(actor, "tokenLedger");
  if (!isRecord(ledger)) return;
  actor.updateSource({ ...deleting(flagPath("tokenLedger")), ...deleting(flagPath("ledger")) });
  actor.updateSource({ [flagPath("ledger")]: ledger });
}

/** A token shows its actor's hit points until it has its own, so it is given back what the actor has just paid. */
export async function spareUnlinkedTokens(base: Actor, cost: ActorCost): Promise<void> {
  for (const { actor, _source: source } of unlinkedTokensOf(base)) {
    if (!actor?.isOwner) continue;
    const refund = runtime.system.actorCostUpdates(actor, cost, -1).actor;
    const inherited = pickBy(refund, (_value, path) => !foundry.utils.hasProperty(source, `delta.${path}`));
    if (Object.keys(inherited).length > 0) await update(actor, inherited);
  }
}

/** The entries of tokens that are being linked, which cannot be read once they are. */
const beingLinked = new WeakMap<TokenDocument, KeyedEntry[]>();

export function beforeLinkChanges(token: TokenDocument): void {
  if (!token.actorLink && token.actor) beingLinked.set(token, runtime.casters.ledgerOf(token.actor)?.entries ?? []);
}

/** A token that was unlinked starts from its actor's state. One that was linked hands its entries to its actor. */
export async function afterLinkChanges(token: TokenDocument): Promise<void> {
  const { casters } = runtime;
  const { actor, baseActor } = token;
  if (!actor || !baseActor) return;
  if (token.actorLink) return casters.adoptEntries(actor, beingLinked.get(token) ?? []);
  const state = casters.ledgerOf(baseActor)?.state;
  if (!state || (state.time === undefined && !storedFlag(actor, "tokenLedger"))) return;
  const ledger: unknown = JSON.parse(JSON.stringify({ format: FORMAT, checkpoints: { start: startingFrom(state) } }));
  await casters.withLock(actor, () => update(actor, replacing(flagPath("tokenLedger"), ledger)));
  await casters.runUpkeep(actor);
}
