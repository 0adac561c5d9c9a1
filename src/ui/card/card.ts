import { compact } from "../../core/model/phrase";
import type { ChatCardData } from "../../core/service/chat-card";
import type { CasterSnapshot } from "../../core/service/reader";
import { actorByUuid } from "../../foundry/actors";
import { cardOf, cardsOf } from "../../foundry/chat";
import { storedFlag } from "../../foundry/flags";
import { reportError } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { bindActions } from "../actions";
import { actionHandlers } from "../buttons";
import { LiveElement } from "../live";
import { drawTemplate } from "../templates";
import { bannerView, cardStatus, partView } from "./card-view";

/** One caster's card. A party's rest has several in one message. */
interface Part {
  card: ChatCardData;
  actor?: Actor;
}

/** A card can reach a client a moment before its entry does. */
const ENTRY_DUE_MS = 60_000;

/** How near its end a chat log counts as scrolled to the end, in pixels. */
const NEAR_END = 40;

const justRead = new Map<Actor, CasterSnapshot | undefined>();

/** An actor's cards are redrawn together, and share one reading. */
function readOnce(actor: Actor): CasterSnapshot | undefined {
  if (!justRead.has(actor)) {
    justRead.set(actor, runtime.casters.casterOf(actor));
    queueMicrotask(() => justRead.delete(actor));
  }
  return justRead.get(actor);
}

function statusOf({ actor, card }: Part) {
  const snapshot = actor && readOnce(actor);
  return snapshot && cardStatus(actor, snapshot, card);
}

/** A blind message with no rolls counts as visible to its author, who must still not see ours. */
const maySee = (message: ChatMessage, { card, actor }: Partial<Part>): boolean =>
  game.user.isGM || (!message.blind && (!card?.concealed || !!actor?.isOwner));

/** A card that grows must not push its own Undo below the end of the log. */
async function keepingLogAtEnd(element: HTMLElement, draw: () => Promise<void>): Promise<void> {
  const log = element.closest(".chat-scroll");
  const atEnd = log && log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  await draw();
  if (atEnd) log.scrollTop = log.scrollHeight;
}

function createCard(message: ChatMessage, messageElement: HTMLElement, parts: Part[]): HTMLElement {
  let drawnFor: string | undefined;
  async function draw() {
    const statuses = parts.map(statusOf);
    // An entry that is no longer recent cannot change, so a long chat log costs nothing.
    const settled = statuses.every((status) => status?.recent === false);
    if (settled && Date.now() - message.timestamp > ENTRY_DUE_MS) element.stop();
    const key = JSON.stringify(statuses);
    if (key === drawnFor) return;
    drawnFor = key;

    const views = parts.map(({ card, actor }, index) =>
      partView(card, game.user.isGM || !!actor?.isOwner, statuses[index]),
    );
    const undone = views.length > 0 && views.every((view) => view.undone);
    const banner = parts[0] && parts.length === 1 ? bannerView(parts[0].card, statuses[0]) : undefined;
    messageElement.classList.toggle("unslotted-undone", undone);
    element.dataset.verdict = banner?.verdict ?? "";
    await keepingLogAtEnd(element, () => drawTemplate(element, "card", { banner, undone, parts: views }));
  }
  const element = LiveElement.create("unslotted unslotted-card", compact(parts.map(({ actor }) => actor)), draw);
  const handlersFor = (button: HTMLElement) => {
    const actor = parts[Number(button.closest<HTMLElement>("[data-part]")?.dataset.part)]?.actor;
    return actor && actionHandlers(actor);
  };
  bindActions(element, {
    act: (button) => handlersFor(button)?.act(button),
    undo: (button) => handlersFor(button)?.undo(button),
  });
  draw().catch(reportError);
  return element;
}

const drawnCards = new WeakMap<HTMLElement, HTMLElement>();

/** Draws our part of a message from its flags. A system that rewrites the message's content calls it again. */
export function drawCard(message: ChatMessage, element: HTMLElement): void {
  if ((storedFlag(message, "card") ?? storedFlag(message, "cards")) === undefined || !message.isContentVisible) return;
  let card = drawnCards.get(element);
  if (!card) {
    const stored = compact([cardOf(message), ...cardsOf(message)]).map((each) => ({
      card: each,
      actor: actorByUuid(each.actor),
    }));
    const parts = stored.filter((part) => maySee(message, part));
    // With nothing that can be read, the card says so.
    if (parts.length === 0 && (stored.length > 0 || !maySee(message, {}))) return;
    drawnCards.set(element, (card = createCard(message, element, parts)));
  }
  element.querySelector(".message-content")?.append(card);
}
