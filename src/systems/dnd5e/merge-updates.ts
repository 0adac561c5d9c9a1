import { compact } from "../../core/model/phrase";
import type { Updates } from "../adapter";
import type { Activity, Actor5e, Data, Delta, Deltas, Item5e, UsageUpdates } from "./types";

/**
 * Our changes ride in dnd5e's own write. dnd5e records the difference in every number written, and its Refund
 * subtracts them all. Undo gives a toll back by itself, so our share must come out of that record.
 */

const flat = (changes: Data = {}) => foundry.utils.flattenObject(changes) as Data;

/** An item's activities are a collection, which a path does not reach into. */
function numberAt(document: Actor5e | Item5e | undefined, keyPath: string): number {
  const [, id, rest = keyPath] = /^system\.activities\.(\w+)\.(.+)/.exec(keyPath) ?? [];
  const holder = id ? (document as Item5e | undefined)?.system.activities?.get(id) : document;
  return Number(foundry.utils.getProperty(holder ?? {}, rest));
}

/** How far the changes move each number that already exists. */
const deltasIn = (document: Actor5e | Item5e | undefined, changes: Data): Delta[] =>
  Object.entries(flat(changes)).flatMap(([keyPath, value]) => {
    const delta = typeof value === "number" && value - numberAt(document, keyPath);
    return delta ? [{ keyPath, delta }] : [];
  });

function deltasOf(actor: Actor5e, { actor: changes, items = [] }: Updates): Required<Omit<Deltas, "deleted">> {
  const item: Record<string, Delta[]> = {};
  for (const each of items) {
    for (const delta of deltasIn(actor.items.get(each._id), each)) (item[each._id] ??= []).push(delta);
  }
  return { actor: deltasIn(actor, changes), item };
}

/** What dnd5e is about to spend, in the shape that its refund takes. Nothing if it spends nothing. */
export function spentBy({ actor, item, id }: Activity, updates: UsageUpdates): Deltas | undefined {
  const own = { _id: item.id, [`system.activities.${id}`]: updates.activity };
  const deltas = deltasOf(actor, { actor: updates.actor, items: [...updates.item, own] });
  const deleted = compact(updates.delete.map((each) => actor.items.get(each)?.toObject()));
  if (deleted.length > 0) return { ...deltas, deleted };
  return deltas.actor.length + Object.keys(deltas.item).length > 0 ? deltas : undefined;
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
  const share = deltasOf(actor, ours);
  updates.actor = joinChanges(updates.actor, ours.actor, share.actor);
  for (const changes of ours.items ?? []) {
    const { _id } = changes;
    const theirs = updates.item.find((each) => each._id === _id);
    const joined = { ...joinChanges(theirs, changes, share.item[_id]), _id };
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

export function withoutShare(deltas: Deltas, share: Deltas): Deltas & { actor: Delta[] } {
  const items = Object.entries(deltas.item ?? {}).map(([id, all]) => [id, less(all, share.item?.[id])] as const);
  return {
    ...deltas,
    actor: less(deltas.actor, share.actor),
    item: Object.fromEntries(items.filter(([, left]) => left.length)),
  };
}
