// What a use changed, as differences, so that Refund can subtract them later.

function currentValue(document, keyPath) {
  const [, activityId, rest] = keyPath.match(/^system\.activities\.(\w+)\.(.+)/) ?? [];
  if (activityId) return foundry.utils.getProperty(document.system.activities.get(activityId), rest);
  return foundry.utils.getProperty(document, keyPath);
}

/** Any path counts, flags included. One that does not hold a number yet gives no delta. */
function deltasOf(document, changes) {
  return Object.entries(foundry.utils.flattenObject(changes))
    .map(([keyPath, value]) => ({ keyPath, delta: value - currentValue(document, keyPath) }))
    .filter(({ delta }) => delta);
}

export function actorDeltas(actor, updates) {
  const items = updates.item.map(({ _id, ...changes }) => [_id, deltasOf(actor.items.get(_id), changes)]);
  const deltas = {
    actor: deltasOf(actor, updates.actor),
    item: Object.fromEntries(items.filter(([, changes]) => changes.length)),
    deleted: (updates.delete ?? []).map((id) => actor.items.get(id).toObject()),
  };
  return Object.fromEntries(Object.entries(deltas).filter(([, part]) => !foundry.utils.isEmpty(part)));
}

/** Plain subtraction, with no limit and no hook. */
export function reversal(actor, deltas) {
  const reverse = (document, changes) =>
    Object.fromEntries(
      changes
        .map(({ keyPath, delta }) => [keyPath, currentValue(document, keyPath) - delta])
        .filter(([, value]) => !Number.isNaN(value)),
    );
  const items = Object.entries(deltas.item ?? {}).filter(([id]) => actor.items.has(id));
  return {
    activity: {},
    actor: reverse(actor, deltas.actor ?? []),
    create: deltas.deleted ?? [],
    delete: [],
    item: items.map(([_id, changes]) => ({ _id, ...reverse(actor.items.get(_id), changes) })),
  };
}
