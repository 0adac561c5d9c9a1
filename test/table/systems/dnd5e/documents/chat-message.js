import { activateCard, cardHtml } from "../activities/card.js";
import { D20Roll, originPath } from "../dice.js";
import { fillDefaults, isV6 } from "../utils.js";

export class ChatMessage5e extends ChatMessage {
  prepareBaseData() {
    super.prepareBaseData();
    if (this.type === "usage") fillDefaults(this.system, { deltas: null, scaling: 0 });
  }

  get #sources() {
    return (isV6() ? this.system : this.flags.dnd5e) ?? {};
  }

  /** Whether the context menu offers to apply the total of the message's rolls as damage. */
  get canApplyDamage() {
    const kind = isV6() ? this.type : (this.flags.dnd5e?.roll?.type ?? "base");
    return ["base", "damage"].includes(kind) && this.isRoll && this.isContentVisible;
  }

  getAssociatedActor() {
    const { scene, token, actor } = this.speaker;
    return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor);
  }

  getAssociatedItem() {
    const uuid = this.#sources.item?.uuid;
    return (uuid && fromUuidSync(uuid, { strict: false })) || undefined;
  }

  getAssociatedActivity() {
    return this.getAssociatedItem()?.system.activities?.get(this.#sources.activity?.id);
  }

  getOriginatingMessage() {
    return game.messages.get(foundry.utils.getProperty(this, originPath())) ?? this;
  }

  /** 5.3 takes a d20 roll in any message for an attack on the message's targets. */
  #showHits(content) {
    const [roll] = this.rolls;
    const { targets = [] } = this.#sources;
    if (!(roll instanceof D20Roll) || !targets.length || (isV6() && this.type !== "attack")) return;
    const rows = targets.map(({ ac }) => `<li class="target ${roll.total >= ac ? "hit" : "miss"}">${ac}</li>`);
    content.insertAdjacentHTML("beforeend", `<div class="card-tray targets-tray"><ul>${rows.join("")}</ul></div>`);
  }

  /** Usage and rest cards are redrawn after core's hook, which loses whatever that hook added. */
  async renderHTML(options) {
    const element = await super.renderHTML(options);
    element.classList.add("dnd5e2");
    const content = element.querySelector(".message-content");
    if (this.type === "rest") content.innerHTML = `<div>${this.content}</div>`;
    if (this.type === "usage") {
      content.innerHTML = await cardHtml(this);
      activateCard(this, element);
    }
    this.#showHits(content);
    Hooks.callAll("dnd5e.renderChatMessage", this, element);
    return element;
  }
}
