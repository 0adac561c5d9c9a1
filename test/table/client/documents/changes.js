/** Every client's half of a write: taking in what the server has done, and calling the post hooks. */
import { deepClone } from "../../common/objects.js";
import { uuidOf } from "../../common/permissions.js";
import { WORLD_COLLECTIONS } from "../../common/schema.js";
import { Hooks } from "../hooks.js";
import { asReceived } from "../operators.js";
import { reportError, standIn } from "../stand-in.js";
import { getDocumentClass } from "./document.js";
import { fromUuidSync } from "./uuid.js";

const HANDLERS = { create: "_onCreate", update: "_onUpdate", delete: "_onDelete" };

const ancestry = (document) => (document ? [document, ...ancestry(document.parent)] : []);

/** Makes the document for a source that is already in the store. */
export function addWorldDocument(type, source) {
  const document = new (getDocumentClass(type))(source, { stored: true });
  game[WORLD_COLLECTIONS[type]].set(document.id, document);
  return document;
}

/** Prepares again whatever an operation has touched. */
function refresh({ action, type, parent, entries }) {
  if (parent) {
    // A scene's tokens are independent, so a change to one leaves the rest alone.
    const chain = ancestry(fromUuidSync(parent));
    const root = chain.find(({ documentName }) => documentName === "Token") ?? chain.at(-1);
    root.reset();
    return [root];
  }
  const collection = game[WORLD_COLLECTIONS[type]];
  return entries.map((entry) => {
    const document = action === "create" ? addWorldDocument(type, entry) : collection.get(entry._id ?? entry);
    if (action === "create") document._safePrepareData();
    else if (action === "update") document.reset();
    else collection.delete(entry);
    return document;
  });
}

export function applyOperation(operation, userId) {
  if (operation.type === "Setting") return game.settings._receive(operation, userId);

  const { action, type, entries } = operation;
  const find = () => entries.map((entry) => fromUuidSync(uuidOf(operation, entry)));
  const doomed = action === "delete" && find();
  standIn.store.apply(operation);
  const roots = refresh(operation);
  const inheritors = roots.flatMap((root) => (root.documentName === "Actor" ? root._refreshTokens() : []));
  const documents = doomed || find();
  for (const token of roots.flatMap((root) => (root.documentName === "Actor" ? root.getDependentTokens() : root)))
    token._onRelatedUpdate?.();

  const options = { ...operation.options, action, parent: fromUuidSync(operation.parent) };
  for (const [index, document] of documents.entries()) {
    const changed = action === "update" ? [asReceived(deepClone(entries[index]))] : [];
    if (operation.isDelta) {
      Hooks.callAll("updateActorDelta", document.token.delta, ...changed, options, userId);
      continue;
    }
    const data = action === "create" ? [entries[index]] : changed;
    try {
      document[HANDLERS[action]](...data, options, userId);
    } catch (error) {
      reportError(error, `${type}#${HANDLERS[action]}`);
    }
    Hooks.callAll(`${action}${type}`, document, ...changed, options, userId);
  }

  if (action === "delete") for (const app of documents.flatMap(({ apps }) => Object.values(apps))) void app.close();
  const shown = action === "delete" ? ancestry(options.parent) : documents.flatMap(ancestry);
  if (options.render !== false)
    for (const document of new Set([...shown, ...inheritors])) document.render(false, { renderContext: action + type });
  return documents;
}
