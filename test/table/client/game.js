import { WORLD_COLLECTIONS } from "../common/schema.js";
import { Collection } from "./collection.js";
import { addWorldDocument } from "./documents/changes.js";
import { createCollection } from "./documents/collections.js";
import { CompendiumCollection } from "./documents/compendium.js";
import { Localization } from "./localization.js";
import { ClientSettings } from "./settings.js";
import { isV14, standIn, strict } from "./stand-in.js";
import { GameTime } from "./time.js";

const BUILDS = { 13: 351, 14: 366 };

/** Names that other packages add to `game`, and that code may probe for. */
const OPTIONAL = ["dice3d", "dnd5e", "ose", "ars"];

/** `game` as it is at `init`: settings and packages, but no documents and no translations. */
export function createGame({ generation, userId, packages: { system, modules }, packs, settings: stored }, lang) {
  const settings = new ClientSettings(stored);
  settings.register("core", "language", { type: String, default: lang });
  settings.register("core", "rollMode", { type: String, default: "publicroll" });
  if (isV14()) settings.register("core", "messageMode", { type: String, default: "public" });
  const version = `${generation}.${BUILDS[generation]}`;
  const game = {
    ready: false,
    view: "game",
    userId,
    version,
    release: { generation, build: BUILDS[generation], version },
    world: { id: "stand-in", title: "Stand-in Table", system: system.id },
    system: { flags: {}, ...system },
    modules: new Collection(modules.map((module) => [module.id, { flags: {}, active: true, ...module }])),
    packs: new Collection(packs.map((pack) => [pack.id, new CompendiumCollection(pack)])),
    clipboard: { copyPlainText: async (text) => void (standIn.clipboard = text) },
    i18n: new Localization(lang),
    settings,
    get user() {
      return this.users?.current ?? null;
    },
    get combat() {
      return this.combats?.viewed ?? null;
    },
    get documentTypes() {
      return Object.fromEntries(["Actor", "Item"].map((type) => [type, ["base", ...standIn.schema.subtypes(type)]]));
    },
  };
  return strict("game", game, [...OPTIONAL, system.id, ...Object.values(WORLD_COLLECTIONS)]);
}

export function startClock() {
  game.time = new GameTime(game.settings);
}

/** Makes the world's documents, between `i18nInit` and `setup`. */
export function loadDocuments(activeUsers) {
  for (const [type, name] of Object.entries(WORLD_COLLECTIONS)) game[name] = createCollection(type);
  const documents = Object.keys(WORLD_COLLECTIONS).flatMap((type) =>
    Object.values(standIn.store.documents[type]).map((source) => addWorldDocument(type, source)),
  );
  for (const user of game.users) user.active = activeUsers.includes(user.id);
  for (const document of documents) document._safePrepareData();
}
