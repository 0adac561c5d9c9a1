/** Puts our cards and dice into chat, in a message of our own or of the system's. */
import { groupBy } from "es-toolkit";
import type { Receipt } from "../core/service/chat-card";
import { actorByUuid, isConcealed } from "./actors";
import { modeFor, usersWho, visibilityOf } from "./card-visibility";
import { applyMode, gmMode, isPublicMode } from "./compat";
import { flagPath } from "./flags";
import { escaped, t } from "./i18n";
import { reportError } from "./notify";
import { runtime } from "./runtime";

export interface MessageData extends Record<string, unknown> {
  content?: string;
  rolls?: unknown[];
  whisper?: unknown;
  blind?: unknown;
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
