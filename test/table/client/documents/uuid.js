import { WORLD_COLLECTIONS } from "../../common/schema.js";

/** A UUID that starts with a dot is relative: ".Item.id" names a child of `relative`, and ".id" a sibling. */
export function fromUuidSync(uuid, { relative } = {}) {
  if (!uuid) return null;
  const path = uuid.split(".");
  let found;
  if (uuid.startsWith(".")) {
    path.shift();
    found = path.length % 2 ? relative?.collection?.get(path.shift()) : relative;
    // ".Item.id" from another item means the actor's item.
    while (found && found.documentName === path[0]) found = found.parent;
  } else {
    const [type, id] = path.splice(0, 2);
    found = WORLD_COLLECTIONS[type] && game[WORLD_COLLECTIONS[type]]?.get(id);
  }
  while (found && path.length) {
    const [type, id] = path.splice(0, 2);
    found = found.documentName === "Token" && type === "Actor" ? found.actor : found.getEmbeddedDocument(type, id);
  }
  return found ?? null;
}

export const fromUuid = async (uuid, options) => fromUuidSync(uuid, options);
