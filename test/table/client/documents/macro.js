import { standIn } from "../stand-in.js";
import { Document } from "./document.js";

export class Macro extends Document {
  static documentName = "Macro";

  async execute(scope = {}) {
    const speaker = ChatMessage.getSpeaker(scope);
    const token = canvas.tokens.get(speaker.token) ?? null;
    const actor = ChatMessage.getSpeakerActor(speaker);
    const names = { speaker, actor, token, character: game.user.character, scope, ...scope };
    const script = standIn.evaluate(`async function (${Object.keys(names)}) {{${this.command}\n}}`);
    return script.call(this, ...Object.values(names));
  }
}
