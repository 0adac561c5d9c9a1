import { Document } from "./document.js";

export class JournalEntry extends Document {
  static documentName = "JournalEntry";

  get visible() {
    return this.testUserPermission(game.user, "OBSERVER");
  }
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";
}
