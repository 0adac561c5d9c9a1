import { USER_ROLES } from "../common/constants.js";
import { deepClone } from "../common/objects.js";
import { isGM, mayModify, uuidOf } from "../common/permissions.js";
import { randomId, seededRandom } from "../common/random.js";
import { Schema, WORLD_COLLECTIONS } from "../common/schema.js";
import { Store } from "../common/store.js";
import { Network } from "./network.js";

export const USERS = {
  gm: { _id: "gamemaster000001", name: "Gamemaster", role: USER_ROLES.GAMEMASTER, color: "#c9593f" },
  gm2: { _id: "gamemaster000002", name: "Assistant", role: USER_ROLES.ASSISTANT, color: "#b08a2e" },
  player: { _id: "player0000000001", name: "Player", role: USER_ROLES.PLAYER, color: "#3f7fc9" },
  player2: { _id: "player0000000002", name: "Second Player", role: USER_ROLES.PLAYER, color: "#4a9a5b" },
};

export const SCENE_ID = "scene00000000001";

const indexEntry = ({ _id, name, img, type }) => ({ _id, name, img, type });

/** The server's side of a table: the stored world, its permissions, and the broadcast of every change. */
export class World {
  /** Every operation that the server accepted since the last `resetCounts`, with its `userId`. */
  log = [];

  /** Every request since then. Its `wait` is 1 more than that of the latest answer that its client had by then. */
  #requests = [];

  #connections = new Map();
  #nextConnection = 1;
  #random;

  /** @param saved what `save` returned, to open that world again */
  constructor({ packages, packs = [], generation, seed, latency, settings = {}, saved }) {
    Object.assign(this, { packages, packs, generation, seed, network: new Network(latency) });
    this.schema = new Schema({ generation, ...packages });
    this.#random = seededRandom(seed);
    const empty = Object.fromEntries(Object.keys(WORLD_COLLECTIONS).map((type) => [type, {}]));
    this.store = new Store(empty);
    this.settings = { ...deepClone(saved?.settings), ...deepClone(settings) };
    this.#nextConnection += saved?.connections ?? 0;
    const documents = saved?.documents ?? {
      User: USERS,
      Scene: [{ _id: SCENE_ID, name: "The Table", active: true, ownership: { default: 2 } }],
    };
    for (const [type, sources] of Object.entries(documents))
      for (const source of Object.values(sources)) empty[type][source._id] = this.#clean(type, source);
  }

  save() {
    return deepClone({ documents: this.store.documents, settings: this.settings, connections: this.#nextConnection });
  }

  /** Requests that wrote a document other than a chat message, and chat messages created or updated. */
  get counts() {
    const chat = this.log.filter(({ type, action }) => type === "ChatMessage" && action !== "delete");
    return {
      writes: this.log.filter(({ type }) => type !== "ChatMessage" && type !== "Setting").length,
      messages: chat.reduce((sum, { entries }) => sum + entries.length, 0),
    };
  }

  /**
   * `requests` counts what clients sent, and `waits` the most round trips that one of them made in a row.
   * `waitsForCard` counts those up to the first chat message, and is null if there was none.
   */
  get traffic() {
    const isCard = ({ type, action }) => type === "ChatMessage" && action === "create";
    return {
      requests: this.#requests.length,
      waits: Math.max(0, ...this.#requests.map(({ wait }) => wait)),
      waitsForCard: this.#requests.find(({ operations }) => operations?.some(isCard))?.wait ?? null,
    };
  }

  resetCounts() {
    this.log = [];
    this.#requests = [];
    for (const connection of this.#connections.values()) connection.waited = 0;
  }

  /** Creates a document as the GM, with no client and so with no pre-create hook. Returns its UUID. */
  insert(type, data, parent = null) {
    const source = this.#clean(type, data);
    if (!source._id || this.store.read(uuidOf({ type, parent }, source))) source._id = this.#newId();
    this.schema.validate(type, source);
    const operation = { action: "create", type, parent, entries: [source], options: {} };
    this.#broadcast({ kind: "modified", operations: [operation], userId: USERS.gm._id });
    this.store.apply(operation);
    return uuidOf(operation, source);
  }

  /** Joins a client, whose `receive` gets each message as JSON text, the first being the whole world. */
  connect(userKey, receive) {
    const user = this.store.documents.User[USERS[userKey]?._id];
    if (!user) throw new Error(`There is no user "${userKey}". The users are ${Object.keys(USERS).join(", ")}.`);
    const connection = { id: this.#nextConnection++, user, receive, waited: 0 };
    this.#broadcast({ kind: "activity", userId: user._id, active: true });
    this.#connections.set(connection.id, connection);
    const welcome = {
      kind: "welcome",
      connectionId: connection.id,
      userId: user._id,
      activeUsers: [...this.#connections.values()].map((other) => other.user._id),
      generation: this.generation,
      seed: this.seed,
      packages: this.packages,
      packs: this.packs.map(({ documents, ...pack }) => ({ ...pack, index: documents.map(indexEntry) })),
      settings: this.settings,
      documents: this.store.documents,
    };
    receive(JSON.stringify(welcome));
    return {
      id: connection.id,
      send: (message) => {
        if (!this.#connections.has(connection.id)) return;
        const wait = connection.waited + 1;
        this.#requests.push({ wait, operations: message.operations?.map(({ type, action }) => ({ type, action })) });
        this.network.send(connection.id, "up", JSON.stringify(message), (text) =>
          this.#handle({ ...JSON.parse(text), connection, wait }),
        );
      },
      close: () => this.#disconnect(connection),
    };
  }

  #disconnect({ id, user }) {
    if (!this.#connections.delete(id)) return;
    this.network.drop(id);
    const active = [...this.#connections.values()].some((other) => other.user === user);
    this.#broadcast({ kind: "activity", userId: user._id, active });
  }

  #newId = () => {
    // A reopened world starts the same sequence again, so its count of past connections tells the ids apart.
    const suffix = this.#nextConnection.toString(36);
    return randomId(this.#random, 16 - suffix.length) + suffix;
  };

  #clean(type, data) {
    return this.schema.clean(type, data, this.#newId);
  }

  #answer({ connection, requestId, wait }, message) {
    this.network.send(connection.id, "down", JSON.stringify({ ...message, requestId }), (text) => {
      connection.waited = Math.max(connection.waited, wait);
      connection.receive(text);
    });
  }

  #broadcast(message, request) {
    const text = JSON.stringify(message);
    for (const connection of this.#connections.values()) {
      if (connection === request?.connection) this.#answer(request, message);
      else this.network.send(connection.id, "down", text, connection.receive);
    }
  }

  #handle(request) {
    if (!request.pack) return this.#write(request);
    const matches = (source) => Object.entries(request.query).every(([key, value]) => source[key] === value);
    const { documents } = this.packs.find(({ id }) => id === request.pack);
    this.#answer(request, { kind: "found", documents: documents.filter(matches) });
  }

  #write(request) {
    const { operations } = request;
    const { user } = request.connection;
    try {
      for (const operation of operations) this.#check(operation, user);
    } catch (error) {
      return this.#answer(request, { kind: "refused", message: error.message });
    }
    const all = operations.flatMap((operation) => [operation, ...this.#clockMovedBy(operation)]);
    this.#broadcast({ kind: "modified", operations: all, userId: user._id }, request);
    for (const operation of all) {
      this.log.push({ ...deepClone(operation), userId: user._id });
      if (operation.type === "Setting") this.settings[operation.key] = operation.value;
      else this.store.apply(operation);
    }
  }

  /** A combat update carries the time that it takes, so that a player ending a turn can move the clock. */
  #clockMovedBy({ type, options }) {
    if (type !== "Combat" || !options.worldTime?.delta) return [];
    const value = (this.settings["core.time"] ?? 0) + options.worldTime.delta;
    return [{ type: "Setting", action: "update", key: "core.time", value, options: {} }];
  }

  #check(operation, user) {
    const { action, type, parent, entries, options } = operation;
    if (this.network.refuses(operation, user)) throw new Error(`The server refused to ${action} ${type}`);
    if (type === "Setting") {
      if (isGM(user) || operation.key.endsWith(`@${user._id}`)) return;
      throw new Error(`User ${user.name} lacks permission to update Setting [${operation.key}]`);
    }
    if (parent && !this.store.read(parent)) throw new Error(`The parent ${parent} does not exist!`);
    for (const entry of entries) {
      if (action === "create" && !(options.keepId && entry._id)) entry._id = this.#newId();
      const id = entry._id ?? entry;
      const exists = Boolean(this.store.read(uuidOf(operation, entry)));
      if (action === "create" && exists) throw new Error(`The _id [${id}] already exists within the parent collection`);
      if (action !== "create" && !exists) throw new Error(`${type} "${id}" does not exist!`);
      if (!mayModify(this.store, user, operation, entry))
        throw new Error(`User ${user.name} lacks permission to ${action} ${type} [${id}]`);
    }
  }
}
