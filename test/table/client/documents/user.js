import { USER_ROLES } from "../../common/constants.js";
import { isGM } from "../../common/permissions.js";
import { Document } from "./document.js";

export class User extends Document {
  static documentName = "User";

  active = false;
  targets = new Set();

  /** Looked up when read, because users are made before actors. */
  set character(_id) {}

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  get isGM() {
    return isGM(this);
  }

  get isSelf() {
    return this.id === game.userId;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  hasRole(role, { exact = false } = {}) {
    const wanted = USER_ROLES[role] ?? role;
    return exact ? this.role === wanted : this.role >= wanted;
  }

  /** With Foundry's default permissions, for the few that are asked about. */
  hasPermission(permission) {
    return this.isGM || ["MACRO_SCRIPT", "MESSAGE_WHISPER", "QUERY_USER"].includes(permission);
  }

  can(action) {
    return action in USER_ROLES ? this.hasRole(action) : this.hasPermission(action);
  }
}
