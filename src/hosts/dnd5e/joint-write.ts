import type { Updates } from "../../foundry/system-host";
import type { Actor5e, Data, Delta, Deltas, UsageUpdates } from "./types";

/**
 * Our changes ride in dnd5e's own write. dnd5e records the difference in every number written, and its Refund
 * subtracts them all. Undo gives a toll back by itself, so our share must come out of that record.
 */

/** Adds our changes to dnd5e's, and returns how far ours move each number that already exists. */
function joinChanges(document: object, theirs: Data, ours: Data): Delta[] {
  return Object.entries(ours).flatMap(([keyPath, value]) => {
    const delta = typeof value === "number" ? value - Number(foundry.utils.getProperty(document, keyPath)) : 0;
    const planned = theirs[keyPath];
    theirs[keyPath] = delta && typeof planned === "number" ? planned + delta : value;
    return delta ? [{ keyPath, delta }] : [];
  });
}

/** Returns our share of the deltas that dnd5e is about to record. */
export function joinUpdates(actor: Actor5e, updates: UsageUpdates, ours: Updates): Deltas {
  const flat = (changes: Data) => foundry.utils.flattenObject(changes) as Data;
  const item: Deltas["item"] = {};
  for (const { _id, ...changes } of ours.items ?? []) {
    const theirs = { ...flat(updates.item.find((each) => each._id === _id) ?? {}), _id };
    item[_id] = joinChanges(actor.items.get(_id) ?? {}, theirs, changes);
    updates.item = [...updates.item.filter((each) => each._id !== _id), theirs];
  }
  updates.actor = flat(updates.actor);
  return { actor: joinChanges(actor, updates.actor, ours.actor), item };
}

const less = (all: Delta[] = [], share: Delta[] = []) =>
  all
    .map(({ keyPath, delta }) => ({
      keyPath,
      delta: delta - (share.find((our) => our.keyPath === keyPath)?.delta ?? 0),
    }))
    .filter(({ delta }) => delta);

export function withoutShare(deltas: Deltas, share: Deltas): Required<Deltas> {
  const items = Object.entries(deltas.item ?? {}).map(([id, all]) => [id, less(all, share.item?.[id])] as const);
  return {
    ...deltas,
    actor: less(deltas.actor, share.actor),
    item: Object.fromEntries(items.filter(([, left]) => left.length)),
  };
}
