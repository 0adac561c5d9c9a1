import type { Updates } from "../../foundry/system-host";
import type { Actor5e, Data, Delta, Deltas, UsageUpdates } from "./types";

/**
 * Our changes ride in dnd5e's own write. dnd5e records the difference in every number written, and its Refund
 * subtracts them all. Undo gives a toll back by itself, so our share must come out of that record.
 */

const flat = (changes: Data = {}) => foundry.utils.flattenObject(changes) as Data;

/** How far the changes move each number that already exists. */
const deltasIn = (document: object | undefined, changes: Data): Delta[] =>
  Object.entries(flat(changes)).flatMap(([keyPath, value]) => {
    const delta = typeof value === "number" && value - Number(foundry.utils.getProperty(document ?? {}, keyPath));
    return delta ? [{ keyPath, delta }] : [];
  });

/** Nothing when no number moves. */
export function deltasOf(actor: Actor5e, changes: Data, items: Updates["items"] = []): Required<Deltas> | undefined {
  const own = deltasIn(actor, changes);
  const byItem = items.map((each) => [each._id, deltasIn(actor.items.get(each._id), each)] as const);
  const moved = byItem.filter(([, deltas]) => deltas.length > 0);
  return own.length + moved.length > 0 ? { actor: own, item: Object.fromEntries(moved) } : undefined;
}

/** Where both change one number, both changes count. */
function joinChanges(theirs: Data | undefined, ours: Data, share: Delta[] = []): Data {
  const joined = flat(theirs);
  for (const [keyPath, value] of Object.entries(ours)) {
    const planned = joined[keyPath];
    const delta = share.find((each) => each.keyPath === keyPath)?.delta;
    joined[keyPath] = delta && typeof planned === "number" ? planned + delta : value;
  }
  return joined;
}

/** Adds our changes to dnd5e's, and returns our share of the deltas that it is about to record. */
export function joinUpdates(actor: Actor5e, updates: UsageUpdates, ours: Updates): Deltas {
  const share: Deltas = deltasOf(actor, ours.actor, ours.items) ?? {};
  updates.actor = joinChanges(updates.actor, ours.actor, share.actor);
  for (const changes of ours.items ?? []) {
    const { _id } = changes;
    const theirs = updates.item.find((each) => each._id === _id);
    const joined = { ...joinChanges(theirs, changes, share.item?.[_id]), _id };
    updates.item = [...updates.item.filter((each) => each !== theirs), joined];
  }
  return share;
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
