import { hasDom, tracked } from "../stand-in.js";
import { Semaphore } from "../utils.js";
import { ApplicationV2 } from "./application.js";
import { parseHTML } from "./html.js";

/** How many messages are drawn when the page loads. */
const BATCH_SIZE = 100;

export class ChatLog extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "chat",
    tag: "section",
    window: { frame: false, positioned: false },
    actions: {
      deleteMessage: (event, target) => game.messages.get(target.closest(".message").dataset.messageId).delete(),
      expandRoll: (event, target) => target.classList.toggle("expanded"),
    },
  };

  #queue = new Semaphore(1);

  async _renderHTML() {
    // The log is light whatever the theme of the page.
    const scroller = parseHTML(`
      <div class="chat-scroll" tabindex="0" role="log" aria-label="Chat">
        <ol class="chat-log plain themed theme-light"></ol>
      </div>`);
    for (const message of game.messages.contents.slice(-BATCH_SIZE))
      if (message.visible) scroller.firstElementChild.append(await message.renderHTML());
    return scroller;
  }

  _replaceHTML(scroller, content) {
    content.replaceChildren(scroller);
  }

  async _onRender() {
    this.scrollBottom();
  }

  scrollBottom() {
    const scroller = this.element?.firstElementChild;
    if (scroller) scroller.scrollTop = scroller.scrollHeight;
  }

  postOne(message) {
    return this.updateMessage(message);
  }

  updateMessage(message) {
    return this.#draw(message.id, async (drawn) => {
      if (!message.visible || !game.messages.has(message.id)) return drawn?.remove();
      const element = await message.renderHTML();
      if (drawn) drawn.replaceWith(element);
      else this.element.querySelector(".chat-log").append(element);
      if (!element.nextElementSibling) this.scrollBottom();
    });
  }

  deleteMessage(id) {
    return this.#draw(id, (drawn) => drawn?.remove());
  }

  async #draw(id, change) {
    if (!hasDom() || !this.rendered) return;
    const find = () => this.element.querySelector(`.message[data-message-id="${id}"]`);
    await tracked(() => this.#queue.add(() => change(find())));
  }
}
