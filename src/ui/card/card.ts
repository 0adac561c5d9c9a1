import { signed } from "../../core/model/phrase";
import { sameData } from "../../core/model/stored";
import { sum } from "../../core/model/tables";
import type { ChatCardData, DiceRow } from "../../core/service/chat-card";
import { actorByUuid } from "../../foundry/actors";
import { cardOf } from "../../foundry/chat";
import { storedFlag } from "../../foundry/flags";
import { capitalised, localize } from "../../foundry/i18n";
import { render } from "../../foundry/templates";
import { actionHandlers } from "../buttons";
import { bindActions, replaceHtml, subscribe, unsubscribe } from "../live";
import { cardStatusOf, type CardStatus } from "./status";

/** More rows of dice than this are folded away. */
const DICE_IN_VIEW = 3;

function diceRow(row: DiceRow) {
  const bonus = row.total - sum(row.faces);
  return {
    ...row,
    label: localize(row.label),
    bonus: bonus !== 0 && signed(bonus),
    // A lone die is its own total.
    faces: bonus === 0 && row.faces.length === 1 && !row.dropped ? [] : row.faces,
    isSave: row.target !== undefined,
  };
}

function cardView(actor: Actor | undefined, card: ChatCardData, live?: CardStatus) {
  return {
    ...live,
    key: card.key,
    undone: live?.undone ?? card.undone,
    lines: card.lines.map(capitalised),
    secret: game.user.isGM || actor?.isOwner ? card.secret.map(capitalised) : [],
    dice: card.dice.map(diceRow),
    foldsDice: card.dice.length > DICE_IN_VIEW,
  };
}

/** A blind message with no rolls counts as visible to its author, who must still not see ours. */
const maySee = (message: ChatMessage, card: ChatCardData | undefined, actor: Actor | undefined): boolean =>
  game.user.isGM || (!message.blind && (!card?.concealed || !!actor?.isOwner));

function createPart(element: HTMLElement, actor: Actor | undefined, card: ChatCardData | undefined): HTMLElement {
  const part = element.ownerDocument.createElement("section");
  part.className = "unslotted unslotted-card";
  let shown: [CardStatus?] | undefined;
  const draw = async () => {
    const live = actor && card && cardStatusOf(actor, card.key);
    // An entry that is no longer recent cannot change, so a long chat log costs nothing.
    if (live === "past") unsubscribe(part);
    const standing = live === "past" ? undefined : live;
    if (shown && sameData(shown[0], standing)) return;
    shown = [standing];
    element.classList.toggle("unslotted-undone", standing?.undone ?? card?.undone ?? false);
    replaceHtml(part, await render("card", card ? cardView(actor, card, standing) : { unreadable: true }));
  };
  if (actor) {
    bindActions(part, actionHandlers(actor));
    subscribe(part, actor, draw);
  }
  void draw();
  return part;
}

const parts = new WeakMap<HTMLElement, HTMLElement>();

/** Draws our part of a message from its flags. A system that rewrites the message's content calls it again. */
export function drawCard(message: ChatMessage, element: HTMLElement): void {
  if (storedFlag(message, "card") === undefined || !message.isContentVisible) return;
  let part = parts.get(element);
  if (!part) {
    const card = cardOf(message);
    const actor = card && actorByUuid(card.actor);
    if (!maySee(message, card, actor)) return;
    parts.set(element, (part = createPart(element, actor, card)));
  }
  element.querySelector(".message-content")?.append(part);
}
