import { cardOf, clickedMessage, withCard } from "../../foundry/chat";
import { entryUpdates } from "../../foundry/effects";
import { isPublicMode } from "../../foundry/generation/chat-modes";
import { on } from "../../foundry/hooks";
import { postCard } from "../../foundry/posting";
import { MODULE, runtime } from "../../foundry/runtime";
import { livePath } from "../../foundry/store";
import { warnIfRefused } from "../../foundry/i18n";
import type { UnsavedEntry } from "../../core/service/build-entry";
import type { Step } from "../../core/service/steps";
import { actorCostUpdates } from "./actor-updates";
import { applyBoosts } from "./boosts";
import { managedCast } from "./managed-cast";
import { featureRefusal, featureSteps } from "./features";
import { joinUpdates, spentBy, withoutShare } from "./merge-updates";
import type { Activity, Deltas, Message5e, MessageConfig, Usage, UsageUpdates } from "./types";

/**
 * Every use of an activity passes through `consume`, whether from a sheet, a macro or a card. Hooks cannot wait, so
 * this is the one place where a cast can take the lock, ask and roll before anything is written.
 */

type Consumed = UsageUpdates | false;

export type Consume = (usage: Usage, message: MessageConfig) => Promise<Consumed>;

/** The Consume button asks for everything and remembers nothing, so the card supplies what was chosen. */
function usageFromCard(usage: Usage, card?: Message5e): Usage {
  const order = card?.flags.unslotted?.order;
  const level = card && order && cardOf(card)?.boosts?.level;
  return {
    ...usage,
    consume: { action: true, resources: true, spellSlot: true },
    spell: level ? { slot: `spell${level}` } : undefined,
    unslotted: { ...order, choices: { ...order?.choices, free: false } },
  };
}

/** Runs dnd5e's own consumption with the entry added to its write, and leaves the card a delta that voids the entry. */
async function commit(
  activity: Activity,
  usage: Usage,
  message: MessageConfig,
  pending: UnsavedEntry,
  consume: () => Promise<Consumed>,
) {
  const { actor } = activity;
  let share: Deltas = {};
  const order = (usage.unslotted ??= {});
  order.join = (updates) => {
    // Kept with the entry, so that an undo can return the rest of what was spent after the card is gone.
    const host = spentBy(activity, updates);
    if (host) Object.assign(pending.patch.entries[pending.key] ?? {}, { host });
    share = joinUpdates(actor, updates, entryUpdates(actorCostUpdates, actor, pending));
  };
  const consumed = await consume().finally(() => delete order.join);

  const data = (message.data ??= {});
  const recorded = data.system?.deltas;
  if (!runtime.casters.entryOf(actor, pending.key)) {
    // dnd5e goes on to the items after a vetoed write to the actor.
    if (recorded) await activity.refund({ ...recorded, actor: [] });
    return consumed;
  }
  // A cast at no cost has nothing to refund, and its card offers to pay after all.
  if (!recorded && order.choices?.free) return consumed;
  const deltas = withoutShare(recorded ?? {}, share);
  deltas.actor.push({ keyPath: livePath(actor, pending.key), delta: 1 });
  data.system = { ...data.system, deltas };
  return consumed;
}

export async function consumeOrPay(
  activity: Activity,
  wrapped: Consume,
  given: Usage,
  message: MessageConfig,
): Promise<Consumed> {
  // One class's `consume` may call another's, which must not pay again.
  if (given.unslotted?.join || !given.consume) return wrapped(given, message);
  const card = given.consume === true ? (clickedMessage(given.event) as Message5e | undefined) : undefined;
  const usage = given.consume === true ? usageFromCard(given, card) : given;
  const { choices, levels, onResult } = usage.unslotted ?? {};

  const refused = featureRefusal(activity, usage);
  if (refused) {
    warnIfRefused(refused);
    return false;
  }

  const rolls: Roll[] = [];
  const claim = managedCast(activity, usage);
  const steps: Step[] = await featureSteps(activity, usage, rolls);
  if (claim) steps.unshift({ spell: claim.spell, choices: { ...choices, level: claim.level } });
  if (steps.length === 0) return wrapped(usage, message);
  if (typeof usage.consume === "object" && (claim || !activity.isSpell)) usage.consume.spellSlot = false;

  let consumed = false as Consumed;
  const payments = (card?.flags.unslotted?.payments ?? 0) + 1;
  const result = await runtime.casters.perform(activity.actor, steps, {
    name: activity.item.name,
    rolled: rolls.length > 0,
    // Two clicks on one card's Consume button make the same key, and so one charge.
    key: card && `${String(card.id).slice(0, 8)}${payments}`,
    commit: async (pending) =>
      (consumed = await commit(activity, usage, message, pending, () => wrapped(usage, message))),
  });
  onResult?.(result);
  if (result.refusal) {
    warnIfRefused(result);
    if (card) delete message.data;
    return false;
  }

  // dnd5e posts no card for a use that ends here, or for a caller that wants none, but the dice must be seen.
  const stopped = !card && (!consumed || result.result?.goesOff === false);
  if (stopped || (message.create === false && result.rolls.length > 0))
    await postCard(activity.actor, result, {}, message.rollMode);
  if (stopped) return false;

  const data = (message.data ??= {});
  data.rolls = [...(card?.rolls ?? data.rolls ?? []), ...rolls];
  const isPublic = card ? card.whisper.length === 0 : isPublicMode(message.rollMode);
  message.data = withCard(data, card ? { ...result, card: { ...result.card, undone: false } } : result, isPublic);
  foundry.utils.mergeObject(message.data, {
    flags: { [MODULE]: { order: { choices: choices ?? {}, levels: levels ?? [] }, payments } },
  });
  message.hasConsumption = true;
  if (!card && result.card.boosts) await applyBoosts(activity, usage, message, result.card.boosts);
  return consumed;
}

export function listenToConsumption(): void {
  on("dnd5e.activityConsumption", (_activity: Activity, usage: Usage, _message: unknown, updates: UsageUpdates) => {
    usage.unslotted?.join?.(updates);
  });
}
