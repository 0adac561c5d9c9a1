import { activateCard } from "../activities/card.js";
import { fillDefaults } from "../utils.js";

export class ChatMessage5e extends ChatMessage {
  prepareBaseData() {
    super.prepareBaseData();
    if (this.type === "usage") fillDefaults(this.system, { deltas: null, scaling: 0 });
  }

  getAssociatedActor() {
    const { scene, token, actor } = this.speaker;
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor);
  }

  getAssociatedItem() {
    const uuid = this.flags.dnd5e?.item?.uuid;
    return (uuid && fromUuidSync(uuid, { strict: false })) || undefined;
  }

  getAssociatedActivity() {
    return this.getAssociatedItem()?.system.activities?.get(this.flags.dnd5e.activity?.id);
  }

  getOriginatingMessage() {
    return game.messages.get(this.flags.dnd5e?.originatingMessage) ?? this;
  }

  /** Usage and rest cards are redrawn after core's hook, which loses whatever that hook added. */
  async renderHTML(options) {
    const element = await super.renderHTML(options);
    element.classList.add("dnd5e2");
    if (["usage", "rest"].includes(this.type)) {
      element.querySelector(".message-content").innerHTML = `<div>${this.content}</div>`;
    }
    if (this.type === "usage") activateCard(this, element);
    Hooks.callAll("dnd5e.renderChatMessage", this, element);
    return element;
  }
}
