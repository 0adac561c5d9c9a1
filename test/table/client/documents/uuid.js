import { WORLD_COLLECTIONS } from "../../common/schema.js";

const worldCollection = (type) => (Object.hasOwn(WORLD_COLLECTIONS, type) ? game[WORLD_COLLECTIONS[type]] : undefined);

/** "Compendium.scope.name.Type.id…", where the type may be left out. */
function inCompendium(uuid) {
  const [, scope, name, ...path] = uuid.split(".");
  const pack = game.packs.get(`${scope}.${name}`);
  const [type, id, ...rest] = path.length % 2 ? [pack?.documentName, ...path] : path;
  return { pack, type, id, rest };
}

function descend(found, path) {
  while (found && path.length) {
    const [type, id] = path.splice(0, 2);
    found = found.documentName === "Token" && type === "Actor" ? found.actor : found.getEmbeddedDocument(type, id);
  }
  return found ?? null;
}

/**
 * A UUID that starts with a dot is relative: ".Item.id" names a child of `relative`, and ".id" a sibling. For a
 * compendium's document that has not been loaded, the result is its index entry.
 */
export function fromUuidSync(uuid, { relative, strict = true } = {}) {
  if (!uuid) return null;
  if (uuid.startsWith("Compendium.")) {
    const { pack, id, rest } = inCompendium(uuid);
    if (!rest.length) return pack?.get(id) ?? pack?.index.get(id) ?? null;
    if (strict) throw new Error(`fromUuidSync was invoked on "${uuid}", which cannot be retrieved synchronously.`);
    return null;
  }
  const path = uuid.split(".");
  let found;
  if (uuid.startsWith(".")) {
    path.shift();
    found = path.length % 2 ? relative?.collection?.get(path.shift()) : relative;
    // ".Item.id" from another item means the actor's item.
    while (found && found.documentName === path[0]) found = found.parent;
  } else {
    const [type, id] = path.splice(0, 2);
    found = worldCollection(type)?.get(id);
  }
  return descend(found, path);
}

export async function fromUuid(uuid, options) {
  if (!uuid?.startsWith("Compendium.")) return fromUuidSync(uuid, options);
  const { pack, id, rest } = inCompendium(uuid);
  return descend(await pack?.getDocument(id), rest);
}

/** The parts of an absolute UUID. It looks nothing up but the collection. */
export function parseUuid(uuid) {
  if (!uuid) return null;
  const packed = uuid.startsWith("Compendium.") && inCompendium(uuid);
  const [primaryType, primaryId, ...embedded] = packed ? [packed.type, packed.id, ...packed.rest] : uuid.split(".");
  const collection = packed ? packed.pack : worldCollection(primaryType);
  const [type, id] = embedded.length ? embedded.slice(-2) : [primaryType, primaryId];
  return { uuid, type, id, collection, embedded, ...(embedded.length && { primaryType, primaryId }) };
}
