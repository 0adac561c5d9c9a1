/**
 * Our entry rides in dnd5e's own write. dnd5e records the difference in every number written, and its refund subtracts
 * them all. Undo gives back our cost to the actor by itself, so our share must come out of that record.
 */
import { compact } from "es-toolkit";
import type { UnsavedEntry } from "../../core/service/build-entry";
import { entryUpdates } from "../../foundry/ports";
import { runtime } from "../../foundry/runtime";
import { livePath } from "../../foundry/store";
import type { Updates } from "../adapter";
import { ledgerHolder } from "./advancement-and-polymorph";
import { countsSlotLevels, hasImplicitSlots } from "./implicit-slots";
import { USES_SPENT } from "./system";
import type { Activity, Actor5e, Data, Delta, Deltas, Item5e, MessageConfig, Usage, UsageUpdates } from "./types";

const flat = (changes: Data = {}) => foundry.utils.flattenObject(changes) as Data;

/** An item's activities are a collection, which a path does not reach into. */
function currentValue(document: Actor5e | Item5e | undefined, keyPath: string): number {
  const [, id, rest = keyPath] = /^system\.activities\.(\w+)\.(.+)/.exec(keyPath) ?? [];
  const holder = id ? (document as Item5e | undefined)?.system.activities?.get(id) : document;
  return Number(foundry.utils.getProperty(holder ?? {}, rest));
}

/** How far the changes move each number that already exists. */
const deltasIn = (document: Actor5e | Item5e | undefined, changes: Data): Delta[] =>
  Object.entries(flat(changes)).flatMap(([keyPath, value]) => {
    const delta = typeof value === "number" && value - currentValue(document, keyPath);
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
function spentBy({ actor, item, id }: Activity, updates: UsageUpdates): Deltas | undefined {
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
function joinUpdates(actor: Actor5e, updates: UsageUpdates, ours: Updates): Deltas {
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

function withoutShare(deltas: Deltas, share: Deltas): Deltas & { actor: Delta[] } {
  const items = Object.entries(deltas.item ?? {}).map(([id, all]) => [id, less(all, share.item?.[id])] as const);
  return {
    ...deltas,
    actor: less(deltas.actor, share.actor),
    item: Object.fromEntries(items.filter(([, left]) => left.length)),
  };
}

/** Makes the uses that dnd5e is about to write what they should be, so that its record of them is right too. */
function correctUses(activity: Activity, updates: UsageUpdates): void {
  const { item } = activity;
  if (hasImplicitSlots(activity) && countsSlotLevels(item)) {
    updates.item = [
      ...updates.item.filter(({ _id }) => _id !== item.id),
      { _id: item.id, [USES_SPENT]: item.system.uses?.max },
    ];
  }
  // dnd5e records more uses restored than there was room for, and an undo would take them all away.
  for (const changes of updates.item) if (Number(changes[USES_SPENT]) < 0) changes[USES_SPENT] = 0;
}

/** Runs dnd5e's own consumption with the entry added to its write, and leaves the card a delta that voids the entry. */
export async function consumeWithEntry<Consumed>(
  activity: Activity,
  usage: Usage,
  message: MessageConfig,
  entry: UnsavedEntry,
  consume: () => Promise<Consumed>,
): Promise<Consumed> {
  const { actor } = activity;
  let share: Deltas = {};
  let planned: UsageUpdates | undefined;
  let ownWrite: Promise<unknown> | undefined;
  const ours = (usage.unslotted ??= {});
  ours.join = (updates) => {
    planned = updates;
    correctUses(activity, updates);
    // Kept with the entry, so that an undo can return it after the card is gone.
    const spent = spentBy(activity, updates);
    if (spent) entry.record.systemData = { ...entry.record.systemData, ...spent };
    if (ledgerHolder(actor) === actor) share = joinUpdates(actor, updates, entryUpdates(actor, entry));
    else ownWrite = runtime.casters.save(actor, entry);
  };
  const consumed = await consume().finally(() => delete ours.join);
  await ownWrite;

  const data = (message.data ??= {});
  const recorded = data.system?.deltas;
  if (!runtime.casters.entryOf(actor, entry.key)) {
    // After a vetoed write to the actor, dnd5e may have gone on to the items.
    const itemsWereWritten = planned && !spentBy(activity, { ...planned, actor: {}, activity: {} });
    if (recorded && itemsWereWritten) await activity.refund({ ...recorded, actor: [] });
    return consumed;
  }
  // A cast at no cost has nothing to refund, and its card offers to pay after all.
  if (!recorded && (ours.choices?.free || ours.choices?.ritual)) return consumed;
  const deltas = withoutShare(recorded ?? {}, share);
  deltas.actor.push({ keyPath: livePath(actor, entry.key), delta: 1 });
  data.system = { ...data.system, deltas };
  return consumed;
}
