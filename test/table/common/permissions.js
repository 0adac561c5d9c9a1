import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS, USER_ROLES } from "./constants.js";

export const isGM = (user) => user.role >= USER_ROLES.ASSISTANT;

/** A user's ownership level of the document at a UUID. Embedded documents follow their parent. */
export function ownershipLevel(store, user, uuid) {
  if (isGM(user)) return LEVELS.OWNER;
  const path = uuid.split(".");
  const [type, id, childType] = path;
  if (type === "User") return id === user._id ? LEVELS.OWNER : LEVELS.NONE;
  if (type === "ChatMessage") return store.read(uuid)?.author === user._id ? LEVELS.OWNER : LEVELS.NONE;
  if (childType === "Token" || childType === "Combatant") {
    const { actorId, delta } = store.read(path.slice(0, 4).join(".")) ?? {};
    return delta?.ownership?.[user._id] ?? ownershipLevel(store, user, `Actor.${actorId}`);
  }
  return levelIn(store.documents[type]?.[id]?.ownership, user);
}

export const levelIn = (ownership, user) => ownership?.[user._id] ?? ownership?.default ?? LEVELS.NONE;

/** Whether the server lets a user make one entry of an operation, with Foundry's default permissions. */
export function mayModify(store, user, { action, type, parent }, entry) {
  if (isGM(user)) return true;
  const owns = (uuid) => ownershipLevel(store, user, uuid) === LEVELS.OWNER;
  if (action === "create") {
    if (type === "ChatMessage") return entry.author === user._id;
    if (type === "Combatant") return owns(`Actor.${entry.actorId}`);
    return parent ? owns(parent) : type === "Macro";
  }
  if (action === "delete" && ["Actor", "Token", "User"].includes(type)) return false;
  if (action === "update") {
    if (type === "Combat") return Object.keys(entry).every((key) => ["_id", "round", "turn"].includes(key));
    if (!parent && ("ownership" in entry || "role" in entry)) return false;
  }
  return owns(uuidOf({ type, parent }, entry));
}

export const uuidOf = ({ type, parent }, entry) => `${parent ? `${parent}.` : ""}${type}.${entry._id ?? entry}`;
