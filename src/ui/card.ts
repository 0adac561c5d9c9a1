import { actorByUuid, canObserve } from "../foundry/actors";
import { cardOf } from "../foundry/chat";
import { storedFlag } from "../foundry/flags";
import { runtime } from "../foundry/runtime";
import { render } from "../foundry/templates";
import { capitalised, say } from "../foundry/words";
import { recentEntries } from "../ledger/undo";
import type { Card, DiceRow } from "../play/card";
import { offersOf } from "../play/steps";
import { signed } from "../rules/note";
import { sum } from "../rules/tables";
import { keepCurrent, listen, paint } from "./live";
import { actionHandlers, offerButton } from "./parts";

/** More rows of dice than this are folded away. */
const DICE_IN_VIEW = 3;

/** What the ledger adds to a card while its entry is recent: whether it stands, and what can still be done. */
function standing(actor: Actor | undefined, card: Card) {
  const reading = actor && runtime.play.read(actor);
  if (!actor || reading?.status !== "caster") return undefined;
  const deeds = recentEntries(reading.ledger).filter(({ changes }) => changes);
  const entry = deeds.find(({ key }) => key === card.key);
  if (!entry) return undefined;
  const isNewest = actor.isOwner && entry === deeds.at(-1) && entry.live > 0;
  return {
    undone: entry.live <= 0,
    canUndo: !runtime.play.undoRefusal(actor, card.key),
    offers: isNewest
      ? offersOf(reading)
          .filter(({ onCard }) => onCard)
          .map(offerButton)
      : [],
  };
}

function diceRow(row: DiceRow) {
  const bonus = row.total - sum(row.faces);
  return {
    ...row,
    label: say(row.label),
    bonus: bonus !== 0 && signed(bonus),
    // A lone die is its own total.
    faces: bonus === 0 && row.faces.length === 1 && !row.dropped ? [] : row.faces,
    isSave: row.target !== undefined,
  };
}

function cardView(actor: Actor | undefined, card: Card) {
  const live = standing(actor, card);
  return {
    ...live,
    key: card.key,
    undone: card.undone ?? live?.undone,
    lines: card.lines.map(capitalised),
    secret: game.user.isGM || (actor && canObserve(actor)) ? card.secret.map(capitalised) : [],
    dice: card.dice.map(diceRow),
    foldsDice: card.dice.length > DICE_IN_VIEW,
  };
}

/** A blind message with no rolls counts as visible to its author, who must still not see ours. */
const maySee = (message: ChatMessage, card: Card | undefined, actor: Actor | undefined): boolean =>
  game.user.isGM || (message.isContentVisible && !message.blind && (!card?.concealed || !!actor?.isOwner));

/** Draws our part of a message from its flags. Calling it again redraws it. */
export async function drawCard(message: ChatMessage, element: HTMLElement): Promise<void> {
  if (storedFlag(message, "card") === undefined) return;
  const card = cardOf(message);
  const actor = card && actorByUuid(card.actor);
  const content = element.querySelector(".message-content");
  content?.querySelector(".unslotted-card")?.remove();
  if (!content || !message.isContentVisible || !maySee(message, card, actor)) return;

  const part = element.ownerDocument.createElement("section");
  part.className = "unslotted unslotted-card";
  content.append(part);
  const draw = async () => {
    const view = card ? cardView(actor, card) : { unreadable: true };
    element.classList.toggle("unslotted-undone", "undone" in view && view.undone === true);
    paint(part, await render("card", view));
  };
  if (actor && runtime.play.entryOf(actor, card.key)) {
    listen(part, actionHandlers(actor));
    keepCurrent(part, actor, draw);
  }
  await draw();
}
