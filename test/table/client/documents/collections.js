import { Collection } from "../collection.js";
import { DocumentSheetConfig } from "../apps/sheet-registry.js";

class WorldCollection extends Collection {
  static registerSheet(...args) {
    DocumentSheetConfig.registerSheet(CONFIG[this.documentName].documentClass, ...args);
  }

  static unregisterSheet(...args) {
    DocumentSheetConfig.unregisterSheet(CONFIG[this.documentName].documentClass, ...args);
  }
}

export class Actors extends WorldCollection {
  static documentName = "Actor";

  /** The actors of the viewed scene's unlinked tokens, by token id. */
  get tokens() {
    const unlinked = canvas.scene?.tokens.filter((token) => !token.actorLink && token.actor) ?? [];
    return Object.fromEntries(unlinked.map((token) => [token.id, token.actor]));
  }
}

export class Items extends WorldCollection {
  static documentName = "Item";
}

class Users extends WorldCollection {
  get current() {
    return this.get(game.userId);
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }

  get activeGM() {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }

  /** The same user on every client: the highest role, then the lowest id. */
  getDesignatedUser(test) {
    return this.filter(test).sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }
}

class Scenes extends WorldCollection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get current() {
    return this.viewed;
  }

  get viewed() {
    return this.get(this._viewed?.id) ?? this.active;
  }
}

class Combats extends WorldCollection {
  /** Those on the viewed scene, or on none. */
  get combats() {
    return this.filter(({ scene }) => !scene || scene.isView);
  }

  get active() {
    return this.combats.find((combat) => combat.active);
  }

  get viewed() {
    return this.active ?? this.combats[0] ?? null;
  }
}

const CLASSES = { Actor: Actors, Item: Items, User: Users, Scene: Scenes, Combat: Combats };

export const createCollection = (type) => new (CLASSES[type] ?? WorldCollection)();
