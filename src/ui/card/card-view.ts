import { signed, type Phrase } from "../../core/model/phrase";
import { sum } from "../../core/model/tables";
import { buttonsFor, type ActionName } from "../../core/service/actions";
import type { ChatCardData, DiceRow } from "../../core/service/chat-card";
import { castingOf, entryStatus, heldStatus } from "../../core/service/queries";
import type { CasterSnapshot } from "../../core/service/reader";
import { capitalised, localize, t } from "../../foundry/i18n";
import { buttonView } from "../buttons";
import { fatigueLook } from "../fatigue";
import { VERDICT_ICONS } from "../verdicts";

/** More rows of dice than this are folded away. */
const DICE_IN_VIEW = 3;

const CASTING_ACTIONS: string[] = ["release", "loseCasting"] satisfies ActionName[];
const FATIGUE_LINES = ["card.tired", "card.stillTired"];

const CASTING_ICONS = {
  held: "fa-hourglass-half",
  ready: "fa-wand-sparkles",
  released: "fa-circle-check",
  lost: "fa-ban",
  abandoned: "fa-ban",
};

/** What the ledger adds to a card while its entry is recent: whether it stands, and what can still be done. */
export function cardStatus(actor: Actor, snapshot: CasterSnapshot, card: ChatCardData) {
  const entry = entryStatus(snapshot, card.key);
  const casting = heldStatus(snapshot, card);
  const pending = casting === "held" || casting === "ready";
  // A long casting's buttons stay on its own card, whatever has happened since.
  const buttons = actor.isOwner && (pending || (entry?.isLatest && !entry.undone)) ? buttonsFor(snapshot) : [];
  const actionButtons = buttons.filter(
    ({ action, onCard, unavailable }) => onCard && !unavailable && CASTING_ACTIONS.includes(action) === pending,
  );
  return {
    recent: !!entry || pending,
    undone: entry?.undone,
    canUndo: actor.isOwner && entry?.canUndo,
    // Only the card that began a long casting goes on saying how it ended.
    casting: pending || card.held ? casting : undefined,
    rounds: casting === "held" ? castingOf(snapshot)?.rounds : undefined,
    actionButtons: actionButtons.map(buttonView),
  };
}

export type CardStatus = ReturnType<typeof cardStatus>;

function diceRow(row: DiceRow) {
  const bonus = row.total - sum(row.faces);
  return {
    ...row,
    label: localize(row.label),
    needs: row.target !== undefined && t("card.needs", { target: row.target }),
    judged: row.success !== undefined,
    bonus: bonus !== 0 && signed(bonus),
    // A lone die is its own total.
    faces: bonus === 0 && row.faces.length === 1 && !row.dropped ? [] : row.faces,
  };
}

/** One caster's part of a message. */
export function partView(card: ChatCardData, seesSecrets: boolean, status?: CardStatus) {
  const line = (words: Phrase) => ({
    text: capitalised(words),
    fatigue: FATIGUE_LINES.includes(words.code) && !!card.fatigue && fatigueLook(card.fatigue),
  });
  return {
    ...status,
    key: card.key,
    actorName: card.actorName,
    undone: status?.undone ?? card.undone,
    lines: card.lines.map(line),
    secret: seesSecrets ? card.secret.map(capitalised) : [],
    kept: card.kept?.map(capitalised),
    draws: card.draws,
    dice: card.dice.map(diceRow),
    foldsDice: card.dice.length > (card.actorName ? 0 : DICE_IN_VIEW),
  };
}

/** The outcome in a word, to be read from across the table. A casting under way comes before a passed check. */
export function bannerView({ verdict }: ChatCardData, status?: CardStatus) {
  const { casting, rounds } = status ?? {};
  const detail = rounds !== undefined && t("card.casting.rounds", { count: rounds });
  if (casting && (!verdict || verdict === "passed"))
    return { verdict: casting, icon: CASTING_ICONS[casting], title: t(`card.casting.${casting}`), detail };
  return verdict && { verdict, icon: VERDICT_ICONS[verdict], title: t(`card.verdict.${verdict}`), detail };
}
