import { deepClone, mergeObject } from "./objects.js";
import { EMBEDDED } from "./schema.js";

const byId = (list, id) => list?.find((source) => source._id === id);

/** Applies changes whose deletions and replacements are spelled "-=key" and "==key". */
export function applyChanges(type, source, changes) {
  const own = deepClone(changes);
  for (const [childType, field] of Object.entries(EMBEDDED[type] ?? {})) {
    // An array of embedded documents is the one kind that is merged, by id, and not replaced.
    for (const child of own[field] ?? []) {
      const existing = byId(source[field], child._id);
      if (existing) applyChanges(childType, existing, child);
      else source[field].push(child);
    }
    delete own[field];
  }
  mergeObject(source, own, { performDeletions: true });
}

/** The source of an unlinked token's actor: its base actor as it is now, under the token's delta. */
export function mergeDelta(base, { items, effects, ...overrides }) {
  const merged = mergeObject(deepClone(base), deepClone(overrides));
  for (const [field, own] of Object.entries({ items, effects })) {
    const inherited = merged[field].map((child) => byId(own, child._id) ?? child);
    const added = own.filter((child) => !byId(merged[field], child._id));
    merged[field] = [...inherited, ...added].filter((child) => !child._tombstone);
  }
  return merged;
}

/**
 * The source data of a world. The server and every client each hold one and apply the same operations to it.
 * An operation is `{action, type, parent, entries}`: `parent` is a UUID or null, and the entries are sources to
 * create, changes with an `_id`, or ids to delete.
 */
export class Store {
  /** @param documents for each kind of world document, its sources by id */
  constructor(documents) {
    this.documents = documents;
  }

  read(uuid) {
    const [type, id, ...rest] = uuid.split(".");
    let [at, source] = [type, this.documents[type]?.[id]];
    while (source && rest.length) {
      const [childType, childId] = rest.splice(0, 2);
      if (at === "Token") {
        const base = this.documents.Actor[source.actorId];
        source = base && mergeDelta(base, source.delta);
      } else source = byId(source[EMBEDDED[at]?.[childType]], childId);
      at = childType;
    }
    return source;
  }

  apply({ action, type, parent, entries }) {
    const target = parent ? this.#embedded(parent, type) : this.#world(type);
    for (const entry of entries) {
      if (action === "create") target.add(entry);
      else if (action === "delete") target.remove(entry);
      else target.change(entry);
    }
  }

  #world(type) {
    const sources = this.documents[type];
    return {
      add: (source) => (sources[source._id] = source),
      remove: (id) => delete sources[id],
      change: (changes) => applyChanges(type, sources[changes._id], changes),
    };
  }

  #embedded(parent, type) {
    const path = parent.split(".");
    const field = EMBEDDED[path.at(-2)]?.[type];
    if (path[2] !== "Token") return listTarget(type, this.read(parent)[field]);

    const { delta, actorId } = this.read(path.slice(0, 4).join("."));
    const base = this.documents.Actor[actorId];
    if (type === "Actor") return { change: (changes) => changeDelta(delta, base, changes) };
    if (path.at(-2) === "Actor") return listTarget(type, delta[field], base[field]);
    return listTarget(type, adopt(delta.items, base.items, path.at(-1))[field]);
  }
}

function changeDelta(delta, base, changes) {
  for (const field of Object.values(EMBEDDED.Actor))
    for (const child of changes[field] ?? []) adopt(delta[field], base[field], child._id);
  applyChanges("Actor", delta, changes);
}

/** A token keeps its own copy of an inherited document from the first time that it changes it. */
function adopt(list, inherited, id) {
  if (!byId(list, id) && byId(inherited, id)) list.push(deepClone(byId(inherited, id)));
  return byId(list, id);
}

function listTarget(type, list, inherited = []) {
  const drop = (id) => {
    const index = list.findIndex((source) => source._id === id);
    if (index >= 0) list.splice(index, 1);
  };
  return {
    add(source) {
      drop(source._id);
      list.push(source);
    },
    remove(id) {
      drop(id);
      if (byId(inherited, id)) list.push({ _id: id, _tombstone: true });
    },
    change: (changes) => applyChanges(type, adopt(list, inherited, changes._id), changes),
  };
}
