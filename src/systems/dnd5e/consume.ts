import { CANCELLED } from "../../core/model/phrase";
import type { UnsavedEntry } from "../../core/service/build-entry";
import type { Step } from "../../core/service/steps";
import { cardOf, clickedMessage, postCard, withCard } from "../../foundry/chat";
import { isPublicMode } from "../../foundry/compat";
import { on } from "../../foundry/hooks";
import { warnIfRefused } from "../../foundry/notify";
import { entryUpdates } from "../../foundry/ports";
import { MODULE, runtime } from "../../foundry/runtime";
import { livePath } from "../../foundry/store";
import { wrapMethod } from "../../foundry/wrap";
import { applyBoosts } from "./boosts";
import { featureRefusal, featureSteps } from "./features";
import { managedCast } from "./managed-cast";
import { joinUpdates, spentBy, withoutShare } from "./merge-updates";
import { activityPaths } from "./system";
import type { Activity, Deltas, Message5e, MessageConfig, Usage, UsageUpdates } from "./types";

/**
 * Every use of an activity passes through `consume`, whether from a sheet, a macro or a card. Hooks cannot wait, so
 * this is the one place where a cast can take the lock, ask and roll before anything is written.
 */

type Consumed = UsageUpdates | false;

type Consume = (usage: Usage, message: MessageConfig) => Promise<Consumed>;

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
async function consumeWithEntry(
  activity: Activity,
  usage: Usage,
  message: MessageConfig,
  entry: UnsavedEntry,
  consume: () => Promise<Consumed>,
) {
  const { actor } = activity;
  let share: Deltas = {};
  const order = (usage.unslotted ??= {});
  order.join = (updates) => {
    // Kept with the entry, so that an undo can return the rest of what was spent after the card is gone.
    const host = spentBy(activity, updates);
    if (host) Object.assign(entry.patch.entries[entry.key] ?? {}, { host });
    share = joinUpdates(actor, updates, entryUpdates(actor, entry));
  };
  const consumed = await consume().finally(() => delete order.join);

  const data = (message.data ??= {});
  const recorded = data.system?.deltas;
  if (!runtime.casters.entryOf(actor, entry.key)) {
    // dnd5e goes on to the items after a vetoed write to the actor.
    if (recorded) await activity.refund({ ...recorded, actor: [] });
    return consumed;
  }
  // A cast at no cost has nothing to refund, and its card offers to pay after all.
  if (!recorded && order.choices?.free) return consumed;
  const deltas = withoutShare(recorded ?? {}, share);
  deltas.actor.push({ keyPath: livePath(actor, entry.key), delta: 1 });
  data.system = { ...data.system, deltas };
  return consumed;
}

async function consumeOrPay(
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
  const { casters } = runtime;
  const { actor } = activity;
  const result = await casters.withLock(actor, async () => {
    const entry = await casters.prepare(actor, steps, {
      name: activity.item.name,
      rolled: rolls.length > 0,
      // Two clicks on one card's Consume button make the same key, and so one charge.
      key: card && `${String(card.id).slice(0, 8)}${payments}`,
    });
    if (entry.refusal) return entry;
    try {
      consumed = await consumeWithEntry(activity, usage, message, entry, () => wrapped(usage, message));
    } catch (error) {
      return casters.confirmSaved(actor, entry, { post: false, error });
    }
    // dnd5e has already said why it would not go on.
    if (!consumed && !casters.entryOf(actor, entry.key)) return CANCELLED;
    return casters.confirmSaved(actor, entry, { post: false });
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

function consume(this: Activity, wrapped: Consume, usage: Usage, message: MessageConfig) {
  const { item, consumption } = this;
  // A weapon that spends nothing is never ours, and goes on working whatever becomes of this module.
  const isPlainWeapon = item.type === "weapon" && consumption.targets.length === 0 && !usage.cause;
  return isPlainWeapon || !item.isEmbedded ? wrapped(usage, message) : consumeOrPay(this, wrapped, usage, message);
}

export function listenToConsumption(): void {
  // Other modules swap the activities' classes until `ready`.
  Hooks.once("ready", () => {
    for (const path of activityPaths("consume")) wrapMethod(path, consume);
  });
  on("dnd5e.activityConsumption", (_activity: Activity, usage: Usage, _message: unknown, updates: UsageUpdates) => {
    usage.unslotted?.join?.(updates);
  });
}
