import { renderTemplate } from "../apps/handlebars.js";
import { parseHTML } from "../apps/html.js";
import { Hooks } from "../hooks.js";
import { deprecated, isV14 } from "../stand-in.js";
import { Document } from "./document.js";

/** v14's message mode for each of v13's roll modes. */
export const MODE_OF_ROLL_MODE = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };

function applyVisibility(data, mode) {
  if (mode === "public" || mode === "ic") data.whisper = [];
  else if (mode === "self") data.whisper = [game.userId];
  else if (mode !== "gm" && mode !== "blind") throw new Error(`"${mode}" is not a visibility mode of this version`);
  else if (!data.whisper?.length) data.whisper = game.users.filter((user) => user.isGM).map((user) => user.id);
  data.blind = mode === "blind";
  return data;
}

/** On v14, a mode that is not known, such as one of v13's, falls back to the chat box's own. */
const knownMode = (mode) => (mode in CONFIG.ChatMessage.modes ? mode : game.settings.get("core", "messageMode"));

/** Adds the static method that v14 has and v13 lacks. */
export function addApplyMode() {
  ChatMessage.applyMode = (data, mode) => applyVisibility(data, knownMode(mode));
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  constructor(data = {}, context = {}) {
    super(context.stored ? data : { author: game.userId, timestamp: Date.now(), ...data }, context);
  }

  static applyRollMode(data, rollMode) {
    if (isV14()) deprecated("ChatMessage.applyRollMode", "ChatMessage.applyMode");
    const chosen = rollMode === "roll" ? game.settings.get("core", "rollMode") : rollMode;
    // On v14, dnd5e passes it the new names.
    if (!isV14() && !(chosen in MODE_OF_ROLL_MODE)) throw new Error(`"${chosen}" is not a roll mode of v13`);
    return applyVisibility(data, MODE_OF_ROLL_MODE[chosen] ?? chosen);
  }

  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase())) return game.users.filter((user) => user.isGM);
    return name.toLowerCase() === "players" ? game.users.players : game.users.filter((user) => user.name === name);
  }

  static getSpeaker({ actor, token, alias } = {}) {
    if (actor?.documentName !== "Actor") actor = undefined;
    token ??= actor ? (actor.token ?? actor.getActiveTokens()[0]) : canvas.tokens.controlled[0];
    actor ??= token?.actor ?? game.user.character;
    return {
      scene: canvas.scene?.id ?? null,
      token: token?.id ?? null,
      actor: actor?.id ?? null,
      alias: alias ?? token?.name ?? actor?.name ?? game.user.name,
    };
  }

  static getSpeakerActor(speaker) {
    return game.scenes.get(speaker?.scene)?.tokens.get(speaker.token)?.actor ?? game.actors.get(speaker?.actor) ?? null;
  }

  _initializeField(key, value) {
    if (key === "author") return game.users.get(value) ?? null;
    return key === "rolls" ? value.map((json) => Roll.fromJSON(json)) : super._initializeField(key, value);
  }

  get alias() {
    return this.speaker.alias ?? this.speakerActor?.name ?? this.author?.name ?? "";
  }

  get speakerActor() {
    return this.constructor.getSpeakerActor(this.speaker);
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** Everyone sees that a private roll was made. A whisper with no roll is hidden whole. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  get isContentVisible() {
    if (!this.isRoll || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  applyRollMode(rollMode) {
    this.updateSource(this.constructor.applyRollMode({ whisper: this.whisper }, rollMode));
  }

  getRollData() {
    return this.speakerActor?.getRollData() ?? {};
  }

  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (isV14() && options.messageMode)
      this.updateSource(applyVisibility({ whisper: this.whisper }, knownMode(options.messageMode)));
    // v13 heeds the option only on a message with a roll.
    else if (options.rollMode && (this.isRoll || isV14())) this.applyRollMode(options.rollMode);
    if (this.isRoll && !("sound" in data)) this.updateSource({ sound: CONFIG.sounds.dice });
  }

  _onCreate() {
    void ui.chat.postOne(this);
  }

  _onUpdate() {
    void ui.chat.updateMessage(this);
  }

  _onDelete() {
    void ui.chat.deleteMessage(this.id);
  }

  async renderHTML() {
    const message = this.toObject();
    const isPrivate = !this.isContentVisible;
    // Rolls are drawn only where the message has no markup of its own, or must hide it.
    if (this.isRoll && (isPrivate || !/<\w/.test(message.content))) {
      message.content = (await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate })))).join("");
      if (isPrivate) message.flavor = `${foundry.utils.escapeHTML(this.author.name)} privately rolled some dice`;
    }
    const context = {
      message,
      user: game.user,
      author: this.author,
      alias: isPrivate ? this.author.name : this.alias,
      cssClass: [this.whisper.length && "whisper", this.blind && "blind"].filter(Boolean).join(" "),
      isWhisper: this.whisper.length > 0,
      whisperTo: this.whisper.map((id) => game.users.get(id)?.name).join(", "),
      canDelete: game.user.isGM,
    };
    const element = parseHTML(await renderTemplate("templates/sidebar/chat-message.hbs", context));
    Hooks.callAll("renderChatMessageHTML", this, element, isV14() ? undefined : context);
    return element;
  }
}
