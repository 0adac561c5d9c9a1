import { groupBy } from "es-toolkit";
import { compact, type Phrase } from "../core/model/phrase";
import type { Visibility } from "../core/model/shared-state";
import { tryRead } from "../core/model/stored";
import { readCard, type ChatCardData, type Receipt } from "../core/service/chat-card";
import { actorByUuid, holderOf, isConcealed } from "./actors";
import { applyMode, gmMode, isPublicMode, messageMode } from "./compat";
import { flagPath, storedFlag, update } from "./flags";
import { escaped, t } from "./i18n";
import { inform, reportError } from "./notify";
import { runtime } from "./runtime";

export interface MessageData extends Record<string, unknown> {
  content?: string;
  rolls?: unknown[];
  whisper?: unknown;
  blind?: unknown;
}

/** Our part of a message, if it has one that can be read. */
export function cardOf(message: ChatMessage): ChatCardData | undefined {
  const raw = storedFlag(message, "card");
  return raw === undefined ? undefined : tryRead(() => readCard(raw));
}

function rawCards(message: ChatMessage): unknown[] {
  const raw = storedFlag(message, "cards");
  return Array.isArray(raw) ? raw : [];
}

/** The cards of a message for several casters, such as a party's rest. Empty for any other message. */
export const cardsOf = (message: ChatMessage): ChatCardData[] =>
  rawCards(message).flatMap((raw) => tryRead(() => readCard(raw)) ?? []);

/** The message whose button started this. */
export function clickedMessage(event?: Event): ChatMessage | undefined {
  const message = (event?.target as Element | null | undefined)?.closest<HTMLElement>("[data-message-id]");
  return game.messages.get(message?.dataset.messageId ?? "");
}

/** The boosts of the cast whose card holds the button that was clicked. */
export function clickedBoosts(event?: Event): ChatCardData["boosts"] {
  const message = clickedMessage(event);
  return message && cardOf(message)?.boosts;
}

const PRIVATE_MODES = ["gm", "blind", "self"] as const;

/** The chat mode for a card that is not public. */
export const modeFor = (visibility: Visibility | undefined): string | undefined =>
  visibility && visibility !== "owners" ? messageMode(visibility) : undefined;

/** Who will see a card. Of a GM's creature, players see only what it casts in the open. */
export function visibilityOf(actor: Actor, kind: string, mode?: string): Visibility | undefined {
  const chosen = PRIVATE_MODES.find((each) => messageMode(each) === messageMode(mode));
  if (chosen || actor.hasPlayerOwner) return chosen;
  if (kind !== "cast" && kind !== "release") return "gm";
  return isConcealed(actor) ? "owners" : undefined;
}

/** Adds our part to a message's data. Everyone is told of a private message that has rolls, so such a one gets none. */
export function withCard<Data extends MessageData>(data: Data, { card, rolls }: Receipt, isPublic: boolean): Data {
  const actor = actorByUuid(card.actor);
  const concealed = actor && isConcealed(actor);
  foundry.utils.setProperty(data, flagPath("card"), concealed ? { ...card, concealed } : card);
  const attaches = isPublic && !concealed && !runtime.system.claimsRolls;
  if (attaches && rolls.length > 0) data.rolls = [...(data.rolls ?? []), ...rolls];
  return data;
}

interface DiceSoNice {
  showForRoll(
    roll: unknown,
    user: User,
    synchronize: boolean,
    whisper: string[] | null,
    blind: boolean,
  ): Promise<unknown>;
}

/** Animates our dice where they cannot be attached to their message, for those who see that message. */
export function showDice({ card, rolls }: Receipt, message: { whisper?: unknown; blind?: unknown } = {}): void {
  if (!runtime.system.claimsRolls || !("dice3d" in game)) return;
  const actor = actorByUuid(card.actor);
  const whisper = Array.isArray(message.whisper) && message.whisper.length > 0 ? message.whisper.map(String) : null;
  const audience = whisper ?? (actor && isConcealed(actor) ? usersWho((user) => user.isGM) : null);
  const blind = !!message.blind && !game.user.isGM;
  for (const roll of rolls) {
    (game.dice3d as DiceSoNice | undefined)?.showForRoll(roll, game.user, true, audience, blind).catch(reportError);
  }
}

const usersWho = (test: (user: User) => boolean): string[] => game.users.filter(test).map(({ id }) => id);

const heading = (title: string): string => `<h4 class="unslotted-title">${escaped(title)}</h4>`;

/** Whispered to the caster's owners and the GMs, whatever the chat box is set to. */
const PROMPTS = ["castingReady", "castingHurt"];

/** Posts a message of our own, for those whom the entry names as seeing it, or in the `chosen` mode. */
export async function postCard(
  actor: Actor,
  receipt: Receipt,
  extra: MessageData = {},
  chosen = modeFor(receipt.visibility),
): Promise<unknown> {
  const { kind, name, rest } = receipt.card;
  const mode = isPublicMode(chosen) && visibilityOf(actor, kind, chosen) ? gmMode() : chosen;
  const isPublic = isPublicMode(mode);
  const data: MessageData = {
    speaker: ChatMessage.getSpeaker({ actor }),
    ...extra,
    content: heading(name ?? t(rest ? `rest.${rest}` : `kind.${kind}`)) + (extra.content ?? ""),
    rolls: isPublic ? (extra.rolls ?? []) : [],
  };
  withCard(data, receipt, isPublic);
  if (PROMPTS.includes(kind)) data.whisper = usersWho((user) => actor.testUserPermission(user, "OWNER"));
  else applyMode(data, mode);
  // Foundry hides a blind message from its author only if it has rolls, and the content shows these.
  if (data.blind && actor.hasPlayerOwner) data.rolls = extra.rolls ?? [];
  showDice(receipt, data);
  return ChatMessage.create(data as ChatMessage.CreateData);
}

export interface ActorReceipt {
  actor: Actor;
  receipt: Receipt;
}

function postOneMessage(all: ActorReceipt[], title: string): Promise<unknown> | undefined {
  const [first] = all;
  if (!first) return undefined;
  if (all.length === 1) return postCard(first.actor, first.receipt);
  const mode = modeFor(first.receipt.visibility) ?? "public";
  const data: MessageData = {
    content: heading(title),
    rolls: isPublicMode(mode) && !runtime.system.claimsRolls ? all.flatMap(({ receipt }) => receipt.rolls) : [],
  };
  const cards = all.map(({ actor, receipt }) => ({ ...receipt.card, actorName: actor.token?.name ?? actor.name }));
  foundry.utils.setProperty(data, flagPath("cards"), cards);
  applyMode(data, mode);
  for (const { receipt } of all) showDice(receipt, data);
  return ChatMessage.create(data as ChatMessage.CreateData);
}

/** Posts several casters' cards as one message, or as one for each audience. */
export async function postTogether(all: ActorReceipt[], title: string): Promise<void> {
  const byAudience = groupBy(all, ({ receipt }) => receipt.visibility ?? "");
  for (const each of Object.values(byAudience)) await postOneMessage(each, title);
}

/** How far back an undo looks for its card. Only recent steps can be undone, and a long log must cost nothing. */
const MESSAGES_SEARCHED = 1000;

function isCardOf(raw: unknown, actor: Actor, key: string): boolean {
  const card = raw as Partial<ChatCardData> | undefined;
  if (card?.key !== key) return false;
  const caster = actorByUuid(card.actor ?? "");
  return !!caster && holderOf(caster) === holderOf(actor);
}

/** The recent message that holds an entry's card. */
export const messageOf = (actor: Actor, key: string): ChatMessage | undefined =>
  game.messages.contents
    .slice(-MESSAGES_SEARCHED)
    .findLast((message) =>
      [storedFlag(message, "card"), ...rawCards(message)].some((raw) => isCardOf(raw, actor, key)),
    );

/** Marks the card itself, so that it stays struck through after the ledger has folded its entry away. */
export async function markCardUndone(actor: Actor, key: string, kept: Phrase[]): Promise<void> {
  const message = messageOf(actor, key);
  if (!message?.canUserModify(game.user, "update")) {
    // Another user's card cannot say it.
    kept.forEach(inform);
    return;
  }
  const marks = { undone: true, ...(kept.length > 0 && { kept }) };
  const cards = rawCards(message).map((raw) => (isCardOf(raw, actor, key) ? { ...(raw as object), ...marks } : raw));
  // The entry is void whatever becomes of this write, and a recent card shows that without it.
  await update(message, cards.length > 0 ? { [flagPath("cards")]: cards } : { [flagPath("card")]: marks }).catch(
    reportError,
  );
}

function visibilityOfMessage({ blind, whisper }: ChatMessage, card: ChatCardData): Visibility | undefined {
  if (blind) return "blind";
  if (whisper.length === 0) return card.concealed ? "owners" : undefined;
  return usersWho((user) => user.isGM).every((id) => whisper.includes(id)) ? "gm" : "self";
}

/** An entry is as private as its card, also where another module sets the card's mode or a GM changes it later. */
function followVisibility(message: ChatMessage, wasChanged: boolean): void {
  for (const card of compact([cardOf(message), ...cardsOf(message)])) {
    const actor = actorByUuid(card.actor);
    const visibility = visibilityOfMessage(message, card);
    if (!actor || !(wasChanged || (visibility && !runtime.casters.entryOf(actor, card.key)?.visibility))) continue;
    runtime.casters.setVisibility(actor, card.key, visibility).catch(reportError);
  }
}

export function watchCardVisibility(): void {
  Hooks.on("createChatMessage", (message, _options, userId) => {
    if (userId === game.user.id) followVisibility(message, false);
  });
  Hooks.on("updateChatMessage", (message, changed, _options, userId) => {
    if (userId === game.user.id) followVisibility(message, "whisper" in changed || "blind" in changed);
  });
}
