import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../../common/constants.js";
import { deepClone, diffObject, expandObject, getProperty, mergeObject } from "../../common/objects.js";
import { levelIn, mayModify, ownershipLevel } from "../../common/permissions.js";
import { EMBEDDED, WORLD_COLLECTIONS } from "../../common/schema.js";
import { applyChanges } from "../../common/store.js";
import { createSheet } from "../apps/sheet-registry.js";
import { contentLink } from "../apps/text-editor.js";
import { Collection } from "../collection.js";
import { ForcedDeletion, withSpecialKeys } from "../operators.js";
import { isV14, reportError, standIn } from "../stand-in.js";
import { modify } from "./requests.js";

export const getDocumentClass = (type) => CONFIG[type].documentClass;

/** The `system` of a document whose type has a data model. It has no schema: it takes the source as it is. */
export class TypeDataModel {
  constructor(source = {}, { parent = null } = {}) {
    Object.defineProperties(this, { parent: { value: parent }, _source: { value: source } });
    for (const [key, value] of Object.entries(source))
      Object.defineProperty(this, key, {
        value: deepClone(value),
        enumerable: true,
        writable: true,
        configurable: true,
      });
  }

  prepareBaseData() {}

  prepareDerivedData() {}

  toObject() {
    return deepClone(this._source);
  }
}

export class Document {
  /** @param context.stored the data is already a source in the store, and whoever holds the document prepares it */
  constructor(data = {}, { parent = null, pack = parent?.pack ?? null, stored = false } = {}) {
    const source = stored ? data : standIn.schema.clean(this.documentName, data, standIn.randomId);
    Object.defineProperties(this, {
      parent: { value: parent },
      pack: { value: pack },
      apps: { value: {} },
      _source: { value: Object.assign(source, this.constructor.migrateData(source)), writable: true },
    });
    if (!stored) standIn.schema.validate(this.documentName, this._source);
    this._initialize();
    if (!stored) this._safePrepareData();
  }

  static migrateData(source) {
    return source;
  }

  static get implementation() {
    return getDocumentClass(this.documentName);
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._id;
  }

  get uuid() {
    const holder = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return `${holder ? `${holder}.` : ""}${this.documentName}.${this.id}`;
  }

  get link() {
    return `@UUID[${this.uuid}]{${this.name}}`;
  }

  toAnchor({ name = this.name } = {}) {
    return foundry.utils.parseHTML(contentLink(this.uuid, foundry.utils.escapeHTML(name)));
  }

  get isEmbedded() {
    return this.parent !== null;
  }

  get inCompendium() {
    return this.pack !== null;
  }

  get collection() {
    if (this.parent) return this.parent.getEmbeddedCollection(this.documentName);
    return this.pack ? game.packs.get(this.pack) : game[WORLD_COLLECTIONS[this.documentName]];
  }

  getRelativeUUID(relative) {
    return this.uuid.startsWith(`${relative.uuid}.`) ? this.uuid.slice(relative.uuid.length) : this.uuid;
  }

  // Data preparation

  /** Copies the source into the document's fields. Embedded documents keep their identity. */
  _initialize() {
    const embedded = Object.entries(EMBEDDED[this.documentName] ?? {});
    for (const [key, value] of Object.entries(this._source))
      if (!embedded.some(([, field]) => field === key)) this[key] = this._initializeField(key, value);
    for (const [type, field] of embedded) {
      const collection = (this[field] ??= new Collection());
      const before = new Map(collection.entries());
      collection.clear();
      for (const source of this._source[field]) {
        const child = before.get(source._id);
        if (child) Object.assign(child, { _source: source })._initialize();
        collection.set(source._id, child ?? new (getDocumentClass(type))(source, { parent: this, stored: true }));
      }
    }
  }

  _initializeField(key, value) {
    const Model = key === "system" && CONFIG[this.documentName].dataModels?.[this._source.type];
    return Model ? new Model(value, { parent: this }) : deepClone(value);
  }

  reset() {
    this._initialize();
    this._safePrepareData();
  }

  _safePrepareData() {
    try {
      this.prepareData();
    } catch (error) {
      reportError(error, `Preparing ${this.uuid}`);
    }
  }

  prepareData() {
    const model = this.system instanceof TypeDataModel ? this.system : null;
    model?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    model?.prepareDerivedData();
    this.prepareDerivedData();
  }

  prepareBaseData() {}

  prepareEmbeddedDocuments() {
    for (const field of Object.values(EMBEDDED[this.documentName] ?? {}))
      for (const child of this[field]) child._safePrepareData();
  }

  prepareDerivedData() {}

  // Source data

  toObject(source = true) {
    if (source) return deepClone(this._source);
    const prepared = (key) => (this[key] instanceof Collection ? this[key].map((c) => c.toObject(false)) : this[key]);
    return JSON.parse(JSON.stringify(Object.fromEntries(Object.keys(this._source).map((key) => [key, prepared(key)]))));
  }

  toJSON() {
    return this.toObject();
  }

  clone(changes = {}, { keepId = false, save = false, parent = this.parent } = {}) {
    const data = mergeObject(this.toObject(), withSpecialKeys(expandObject(changes)), { performDeletions: true });
    if (!keepId) data._id = null;
    return save ? this.constructor.create(data, { parent, keepId }) : new this.constructor(data, { parent });
  }

  /** Changes this client's copy only, and returns the difference. */
  updateSource(changes = {}, { dryRun = false, recursive = true, diff = true } = {}) {
    let clean = standIn.schema.cleanChanges(this.documentName, withSpecialKeys(expandObject(changes)));
    if (!recursive)
      clean = Object.fromEntries(
        Object.entries(clean).map(([key, value]) => [key === "_id" ? key : `==${key}`, value]),
      );
    const difference = diff ? diffObject(this._source, clean, { deletionKeys: true }) : clean;
    if (!dryRun) {
      applyChanges(this.documentName, this._source, difference);
      this.reset();
    }
    return difference;
  }

  // Flags

  static #checkScope(scope) {
    if (!["core", "world", game.system.id].includes(scope) && !game.modules.get(scope)?.active)
      throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
  }

  getFlag(scope, key) {
    Document.#checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope, key, value) {
    Document.#checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    Document.#checkScope(scope);
    const path = `flags.${scope}.${key}`;
    return this.update(isV14() ? { [path]: new ForcedDeletion() } : { [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  // Permissions

  getUserLevel(user = game.user) {
    if (this.pack) return game.packs.get(this.pack).getUserLevel(user);
    const isStored = this.id && (this.parent || this.collection.has(this.id));
    return isStored ? ownershipLevel(standIn.store, user, this.uuid) : levelIn(this.ownership, user);
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = LEVELS[permission] ?? permission;
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }

  canUserModify(user, action, data = {}) {
    const operation = { action, type: this.documentName, parent: this.parent?.uuid };
    return mayModify(standIn.store, user, operation, action === "create" ? this._source : { ...data, _id: this.id });
  }

  get permission() {
    return game.user.isGM ? LEVELS.OWNER : this.getUserLevel();
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get limited() {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  // Requests

  static createDocuments(data = [], operation = {}) {
    return modify("create", this.documentName, data, operation);
  }

  static updateDocuments(updates = [], operation = {}) {
    return modify("update", this.documentName, updates, operation);
  }

  static deleteDocuments(ids = [], operation = {}) {
    return modify("delete", this.documentName, ids, operation);
  }

  static async create(data, operation) {
    const created = await this.implementation.createDocuments([data].flat(), operation);
    return Array.isArray(data) ? created : created[0];
  }

  async update(data = {}, operation = {}) {
    const updates = [{ ...data, _id: this.id }];
    return (await this.constructor.updateDocuments(updates, { ...operation, parent: this.parent, pack: this.pack }))[0];
  }

  async delete(operation = {}) {
    return (
      await this.constructor.deleteDocuments([this.id], { ...operation, parent: this.parent, pack: this.pack })
    )[0];
  }

  getEmbeddedCollection(type) {
    const fields = EMBEDDED[this.documentName] ?? {};
    const field = fields[type] ?? Object.values(fields).find((name) => name === type);
    if (!field) throw new Error(`${type} is not a valid embedded Document within the ${this.documentName} Document`);
    return this[field];
  }

  getEmbeddedDocument(type, id, options) {
    return this.getEmbeddedCollection(type).get(id, options);
  }

  createEmbeddedDocuments(type, data, operation) {
    return getDocumentClass(type).createDocuments(data, { ...operation, parent: this });
  }

  updateEmbeddedDocuments(type, updates, operation) {
    return getDocumentClass(type).updateDocuments(updates, { ...operation, parent: this });
  }

  deleteEmbeddedDocuments(type, ids, operation) {
    return getDocumentClass(type).deleteDocuments(ids, { ...operation, parent: this });
  }

  async _preCreate() {}

  async _preUpdate() {}

  async _preDelete() {}

  _onCreate() {}

  _onUpdate() {}

  _onDelete() {}

  // Sheets

  get sheet() {
    if (!this._sheet) Object.defineProperty(this, "_sheet", { value: createSheet(this), configurable: true });
    return this._sheet ?? null;
  }

  render(force = false, context = {}) {
    for (const app of Object.values(this.apps)) app.render(force, { ...context });
  }
}
