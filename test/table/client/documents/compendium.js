import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../../common/constants.js";
import { Collection } from "../collection.js";
import { standIn } from "../stand-in.js";
import { getDocumentClass } from "./document.js";

/** A locked compendium. Its index comes with the world, and each document costs a request when it is first wanted. */
export class CompendiumCollection extends Collection {
  locked = true;

  constructor({ index, ...metadata }) {
    super();
    this.metadata = metadata;
    this.index = new Collection(index.map((entry) => [entry._id, { ...entry, uuid: this.getUuid(entry._id) }]));
  }

  get collection() {
    return this.metadata.id;
  }

  get documentName() {
    return this.metadata.type;
  }

  get title() {
    return this.metadata.label;
  }

  get visible() {
    return this.getUserLevel() >= LEVELS.OBSERVER;
  }

  getUuid(id) {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }

  getUserLevel(user = game.user) {
    const { ownership = { PLAYER: "OBSERVER", ASSISTANT: "OWNER" } } = this.metadata;
    const held = Object.entries(ownership).filter(([role]) => user.hasRole(role));
    return Math.max(LEVELS.NONE, ...held.map(([, level]) => LEVELS[level]));
  }

  async getIndex() {
    return this.index;
  }

  async getDocument(id) {
    return this.get(id) ?? (await this.getDocuments({ _id: id }))[0] ?? null;
  }

  async getDocuments(query = {}) {
    const sources = await standIn.socket.read(this.collection, query);
    for (const source of sources.filter(({ _id }) => !this.has(_id)))
      this.set(source._id, new (getDocumentClass(this.documentName))(source, { pack: this.collection }));
    return sources.map(({ _id }) => this.get(_id));
  }
}
