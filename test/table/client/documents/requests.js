/** The asking client's half of a write: the pre hooks, the diff and the request. */
import { deepClone, expandObject, isEmpty } from "../../common/objects.js";
import { EMBEDDED, isV13Effect, WORLD_COLLECTIONS } from "../../common/schema.js";
import { Hooks } from "../hooks.js";
import { deprecated, isV14, standIn } from "../stand-in.js";

const DEFAULT_OPTIONS = {
  create: { render: true, renderSheet: false },
  update: { render: true, diff: true, recursive: true },
  delete: { render: true },
};

function checkEffectShape(type, data) {
  if (type === "ActiveEffect" && isV14() && isV13Effect(data))
    deprecated("An effect's v13 changes, numeric #mode or duration", "system.changes, type and duration.value");
}

function existing(type, id, parent) {
  if (type === "Actor" && parent) return parent.actor;
  const document = (parent ? parent.getEmbeddedCollection(type) : game[WORLD_COLLECTIONS[type]]).get(id);
  if (!document) throw new Error(`${type} "${id}" does not exist!`);
  return document;
}

/** The document's own method is awaited, then the hook is called. Either can veto. */
async function allowed(stage, document, args, options) {
  if ((await document[`_${stage}`](...args, options, game.user)) === false) return false;
  return options.noHook || Hooks.call(`${stage}${document.documentName}`, document, ...args, options, game.userId);
}

/** Each returns the entry to send, false if it was vetoed, or nothing if it would change nothing. */
const PREPARE = {
  async create(type, given, options) {
    const data = given.toObject?.() ?? expandObject(given);
    checkEffectShape(type, data);
    const document = new CONFIG[type].documentClass({ ...data, _id: options.keepId ? data._id : null }, options);
    return (await allowed("preCreate", document, [data], options)) && document._source;
  },

  async update(type, given, options) {
    const changes = expandObject(given);
    checkEffectShape(type, changes);
    const document = existing(type, changes._id, options.parent);
    if (!(await allowed("preUpdate", document, [changes], options))) return false;
    const difference = document.updateSource(changes, { ...options, dryRun: true });
    delete difference._id;
    if (isEmpty(difference)) return;
    for (const [childType, field] of Object.entries(EMBEDDED[type] ?? {})) {
      const complete = (child) =>
        standIn.schema.clean(childType, { _id: standIn.randomId(), ...child }, standIn.randomId);
      difference[field] &&= difference[field].map((child) =>
        document[field].has(child._id) ? child : complete(child),
      );
      difference[`==${field}`] &&= difference[`==${field}`].map(complete);
    }
    return { ...difference, _id: document.id };
  },

  async delete(type, id, options) {
    return (await allowed("preDelete", existing(type, id, options.parent), [], options)) && id;
  },
};

/** A write straight to an unlinked token's delta changes its actor, but none of the Actor hooks hears of it. */
function prepareDelta(given, { parent: token, ...options }) {
  const entries = given.flatMap(({ ...changes }) => {
    delete changes._id;
    const difference = token.actor.updateSource(changes, { ...options, dryRun: true });
    return isEmpty(difference) ? [] : { ...difference, _id: token.actorId };
  });
  return { action: "update", type: "Actor", isDelta: true, parent: token.uuid, entries, options: deepClone(options) };
}

async function prepare(action, type, given, operation) {
  const { pack = operation?.parent?.pack, ...options } = { ...DEFAULT_OPTIONS[action], parent: null, ...operation };
  if (pack) throw new Error(`You may not ${action} documents in the locked compendium "${pack}".`);
  if (type === "ActorDelta") return prepareDelta(given, options);
  if (options.parent && !options.parent.id) throw new Error(`The parent of this ${type} is not stored in the world`);
  const entries = [];
  for (const item of given) entries.push(await PREPARE[action](type, item, options));
  const { parent, ...sent } = options;
  const request = {
    action,
    type,
    parent: parent?.uuid ?? null,
    entries: entries.filter(Boolean),
    options: deepClone(sent),
  };
  return Object.defineProperty(request, "isVetoed", { value: entries.includes(false) });
}

/** Resolves to the documents touched. A request that is vetoed, or that changes nothing, is never sent. */
export async function modify(action, type, given, operation) {
  const prepared = await prepare(action, type, given, operation);
  return prepared.entries.length ? (await standIn.socket.request([prepared]))[0] : [];
}

/** v14: several operations in one request. If one is vetoed or fails, none is made. */
export async function modifyBatch(operations) {
  const prepared = [];
  for (const { action, documentName, data, updates, ids, ...operation } of operations)
    prepared.push(await prepare(action, documentName, data ?? updates ?? ids, operation));
  if (prepared.some(({ isVetoed }) => isVetoed)) return [];
  const sent = prepared.filter(({ entries }) => entries.length);
  const results = sent.length ? await standIn.socket.request(sent) : [];
  return prepared.map((operation) => results[sent.indexOf(operation)] ?? []);
}
