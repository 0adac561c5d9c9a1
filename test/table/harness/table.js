import { DOCUMENT_OWNERSHIP_LEVELS } from "../common/constants.js";
import { Files } from "../server/files.js";
import { SCENE_ID, USERS, World } from "../server/world.js";
import { moduleSettings } from "../systems/plain/driver.js";

/** A world on the plain system starts with its data paths mapped. */
const PLAIN_SETTINGS = { "unslotted.mapping": moduleSettings.mapping };

const nextTurnOfEventLoop = () => new Promise((resolve) => setImmediate(resolve));

export const ownedBy = (owner) => {
  const owners = [owner ?? []].flat().map((key) => [USERS[key]._id, DOCUMENT_OWNERSHIP_LEVELS.OWNER]);
  return { default: 0, ...Object.fromEntries(owners) };
};

/** The files and the world for a table's options, which the README lists. */
export function createWorld(options) {
  const { system = "plain", generation = 13, seed = 1, module = true, libWrapper = false, modules = [] } = options;
  if (![13, 14].includes(generation)) throw new Error(`Foundry ${generation} is not supported: choose 13 or 14.`);
  const files = new Files({ ...options, system });
  const packages = files.packages([libWrapper && "lib-wrapper", ...modules, module && "unslotted"].filter(Boolean));
  const settings = { ...(system === "plain" && !options.saved && PLAIN_SETTINGS), ...options.settings };
  return {
    files,
    world: new World({ ...options, packages, packs: files.packs(packages), generation, seed, settings }),
  };
}

/** A world and the clients on it. A subclass says where clients run, by making them in `connect`. */
export class Table {
  clients = [];

  /** Problems of clients that have left. */
  #problems = [];

  constructor(options) {
    this.options = options;
    // The module's first-run window would cover the page in every test.
    Object.assign(this, createWorld({ ...options, settings: { "unslotted.welcomed": true, ...options.settings } }));
  }

  get network() {
    return this.world.network;
  }

  get counts() {
    return this.world.counts;
  }

  get log() {
    return this.world.log;
  }

  get traffic() {
    return this.world.traffic;
  }

  resetCounts() {
    this.world.resetCounts();
  }

  /** A copy of a document as the server has it. */
  source(uuid) {
    return structuredClone(this.world.store.read(uuid));
  }

  /** The sources of all chat messages, oldest first. */
  get messages() {
    return structuredClone(Object.values(this.world.store.documents.ChatMessage));
  }

  save() {
    return this.world.save();
  }

  async join(user = "gm", options = {}) {
    const client = await this.connect(user, { ...this.options, ...options });
    this.clients.push(client);
    await this.settle();
    return client;
  }

  async leave(client) {
    if (!this.clients.includes(client)) return;
    this.clients = this.clients.filter((other) => other !== client);
    this.#problems.push(...(await client.takeProblems()));
    await client.close();
  }

  /** Waits until no client has work under way and the network has nothing that it may deliver. */
  async settle() {
    for (let sent; sent !== this.network.sent || this.network.busy;) {
      sent = this.network.sent;
      await nextTurnOfEventLoop();
      const quiet = await Promise.all(this.clients.map((client) => client.isQuiet()));
      if (quiet.includes(false)) sent = undefined;
    }
  }

  /** Puts an actor in the world as an import would leave it, and returns its UUID. */
  async addActor(data, { owner } = {}) {
    const uuid = this.world.insert("Actor", { ...data, ownership: ownedBy(owner) });
    await this.settle();
    return uuid;
  }

  /** Puts a token on the scene, and returns the UUID of the token's actor. */
  async addToken(actorUuid, data = {}) {
    const { _id: actorId, prototypeToken } = this.world.store.read(actorUuid);
    const token = this.world.insert("Token", { ...prototypeToken, actorId, ...data }, `Scene.${SCENE_ID}`);
    await this.settle();
    return this.world.store.read(token).actorLink ? actorUuid : `${token}.Actor.${actorId}`;
  }

  /** Returns, and forgets, every error, missing string and deprecated form so far. */
  async takeProblems() {
    const current = await Promise.all(this.clients.map((client) => client.takeProblems()));
    return [...this.#problems.splice(0), ...current.flat()];
  }

  /** Ends every client, and throws if any problem is left. */
  async close() {
    for (const client of this.clients) await this.leave(client);
    const problems = await this.takeProblems();
    if (problems.length) throw new Error([...new Set(problems.map(({ message }) => message))].join("\n\n"));
  }
}

/** What a test can do with any client. A subclass supplies `evaluate`, `isQuiet` and `close`. */
export class Client {
  constructor(table, user) {
    this.table = table;
    this.userId = USERS[user]?._id;
  }

  /** Runs a function in the client, then lets the table settle. It sees the client's globals, and no closure. */
  async run(fn, ...args) {
    const result = await this.evaluate(fn, ...args);
    await this.table.settle();
    return result;
  }

  dice(...faces) {
    return this.evaluate((list) => void (standIn.faces = list), faces);
  }

  diceLeft() {
    return this.evaluate(() => standIn.faces.length);
  }

  answer(...answers) {
    return this.evaluate((list) => void standIn.answers.push(...list), answers);
  }

  /** Returns, and forgets, the notifications shown so far. */
  notifications() {
    return this.evaluate(() => standIn.notifications.splice(0));
  }

  /** Returns, and forgets, the title and content of each DialogV2 shown so far. */
  dialogs() {
    return this.evaluate(() => standIn.dialogs.splice(0));
  }

  takeProblems() {
    return this.evaluate(() => standIn.problems.splice(0));
  }

  /** Builds an AD&D-style caster with the system's driver, and returns its UUID. */
  async addCaster(caster, options) {
    const { maxHp = Math.max(caster.hp ?? 0, 20) } = caster;
    const defaults = { name: "Caster", class: "wizard", level: 1, int: 10, wis: 10, hp: maxHp, maxHp, save: 14 };
    const data = await this.evaluate((spec) => standIn.driver.casterData(spec), { ...defaults, ...caster });
    return this.table.addActor(data, options);
  }

  /** Drops the connection: what was in flight is lost, and the client's requests are never answered. */
  async disconnect() {
    await this.table.leave(this);
    await this.table.settle();
  }
}
