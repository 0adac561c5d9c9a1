/**
 * Every use of an activity passes through `consume`, whether from a sheet, a macro or a card. Hooks cannot wait, so
 * this is the one place where a cast can take the lock, ask and roll before anything is written.
 */
import { pick } from "es-toolkit";
import { CANCELLED, type Refused } from "../../core/model/phrase";
import type { UnsavedEntry } from "../../core/service/build-entry";
import type { Receipt } from "../../core/service/chat-card";
import type { Step } from "../../core/service/steps";
import { cardOf, clickedMessage } from "../../foundry/chat";
import { warnIfRefused } from "../../foundry/notify";
import { postCard } from "../../foundry/post-card";
import { runtime } from "../../foundry/runtime";
import { wrapMethod } from "../../foundry/wrap";
import { applyBoosts, boostsIn, followUpBoosts } from "./boosts";
import { featureRefusal, mayMoveSlotsOrPoints, planFeature, takeTargets, type FeaturePlan } from "./features";
import { extraDiceFor } from "./implicit-slots";
import { isBookCast, isDailyCast, managedCast, type ManagedCast } from "./managed-cast";
import { consumeWithEntry } from "./merge-updates";
import { addToCard, paymentKey } from "./message-data";
import { dailyCastOf, isDailyUse } from "./spells";
import { activityPaths } from "./system";
import type { Activity, Message5e, MessageConfig, SystemData, Usage, UsageUpdates } from "./types";
import { markConcentration } from "./undo";

type Consumed = UsageUpdates | false;

type Consume = (usage: Usage, message: MessageConfig) => Promise<Consumed>;

/** What was chosen in dnd5e's part of the dialog, such as which creature to summon. */
const KEPT_FOR_RELEASE = ["create", "summons", "transform", "enchantmentProfile", "subsequentActions"] as const;

/** One use of an activity that the module pays for, in whole or in part. */
interface Use {
  activity: Activity;
  usage: Usage;
  message: MessageConfig;
  /** The card whose Consume button pays for a spell that has already been cast. */
  card?: Message5e;
  cast?: ManagedCast;
  feature: FeaturePlan;
}

/** The Consume button asks for everything and remembers nothing, so the card supplies what was chosen. */
function usageFromCard(usage: Usage, card?: Message5e): Usage {
  const chosen = card?.flags.unslotted?.order;
  const level = card && chosen && cardOf(card)?.boosts?.level;
  return {
    ...usage,
    consume: { action: true, resources: true, spellSlot: true },
    spell: level ? { slot: `spell${level}` } : undefined,
    unslotted: { ...chosen, choices: { ...chosen?.choices, free: false, ritual: false } },
  };
}

/** Stops dnd5e from taking what the entry pays in place of. */
function spareSlotOrDailyUse({ activity, usage, cast }: Use, entry: UnsavedEntry): void {
  const { consume, cause } = usage;
  if (cast && entry.result?.spendsSlot) return;
  if (typeof consume === "object" && (cast || !activity.isSpell)) consume.spellSlot = false;
  const daily = cast?.daily && dailyCastOf(activity.item);
  if (daily && cause) takeTargets(daily, cause, isDailyUse);
}

/** Quotes and rolls, and then writes the entry with dnd5e's own consumption. */
async function pay(use: Use, wrapped: Consume): Promise<[Receipt | Refused, Consumed?]> {
  const { activity, usage, message, card, cast, feature } = use;
  const { actor, item } = activity;
  const { casters } = runtime;
  const castStep: Step[] = cast
    ? [{ spell: cast.spell, choices: { ...usage.unslotted?.choices, level: cast.level } }]
    : [];
  const entry = await casters.prepare(actor, [...castStep, ...feature.steps], {
    name: item.name,
    rolled: feature.rolls.length > 0,
    key: card && paymentKey(card),
    messageMode: message.rollMode,
  });
  if (entry.refusal) return [entry];

  spareSlotOrDailyUse(use, entry);
  const boosts = cast && boostsIn(entry.result);
  const held = entry.card.held && { activity: activity.id, usage: pick(usage, KEPT_FOR_RELEASE) };
  if (boosts || held)
    entry.record.systemData = { ...(boosts && { boosts }), ...(held && { held }) } satisfies SystemData;
  try {
    const consumed = await consumeWithEntry(activity, usage, message, entry, () => wrapped(usage, message));
    // dnd5e has already said why it would not go on.
    if (!consumed && !casters.entryOf(actor, entry.key)) return [CANCELLED];
    return [await casters.confirmSaved(actor, entry, { post: false }), consumed];
  } catch (error) {
    return [await casters.confirmSaved(actor, entry, { post: false, error })];
  }
}

/** Carries a paid cast on to its concentration, its DC and its damage. */
async function takeEffect({ activity, usage, message, feature }: Use, receipt: Receipt): Promise<void> {
  markConcentration(activity, usage, receipt.key);
  const boosts = boostsIn({
    ...receipt.result,
    key: receipt.key,
    extraDice: extraDiceFor(activity.item, feature.levels),
  });
  if (boosts) await applyBoosts(activity, usage, message, boosts);
}

async function consumeOrPay(
  activity: Activity,
  wrapped: Consume,
  given: Usage,
  message: MessageConfig,
): Promise<Consumed> {
  const { actor } = activity;
  const card = given.consume === true ? (clickedMessage(given.event) as Message5e | undefined) : undefined;
  const usage = given.consume === true ? usageFromCard(given, card) : given;

  const lookup = runtime.casters.read(actor);
  if (warnIfRefused(featureRefusal(activity, usage, lookup))) return false;
  const cast = managedCast(activity, usage, lookup);
  const feature = await planFeature(lookup, activity, usage);
  if (!cast && feature.steps.length === 0) return wrapped(usage, message);

  const use = { activity, usage, message, card, cast, feature };
  const [result, consumed = false] = await runtime.casters.withLock(actor, () => pay(use, wrapped));
  usage.unslotted?.onResult?.(result);
  if (result.refusal) {
    warnIfRefused(result);
    // dnd5e would write to the card whatever the message's config holds.
    if (card) delete message.data;
    return false;
  }

  // A spell that is lost, or takes effect only later, gets our card alone. dnd5e stops here.
  if (!card && (!consumed || result.result?.goesOff === false || result.card.held)) {
    await postCard(actor, result, {}, message.rollMode);
    return false;
  }
  const chosen = { choices: usage.unslotted?.choices ?? {}, levels: feature.levels };
  await addToCard(actor, result, message, chosen, feature.rolls, card);
  if (!card) await takeEffect(use, result);
  return consumed;
}

const mayBeOurs = (activity: Activity, usage: Usage): boolean =>
  !!usage.consume &&
  (isBookCast(activity, usage) || isDailyCast(activity, usage) || mayMoveSlotsOrPoints(activity, usage));

async function consume(this: Activity, wrapped: Consume, usage: Usage, message: MessageConfig): Promise<Consumed> {
  // A bastion's order comes here too, and has no consumption to read.
  if (!(this as Partial<Activity>).consumption) return wrapped(usage, message);
  // One class's `consume` may call another's, which must not pay again.
  if (!this.item.isEmbedded || usage.unslotted?.join) return wrapped(usage, message);
  const released = usage.unslotted?.released;
  if (released) markConcentration(this, usage, released.key);
  const boosts = released?.boosts ?? followUpBoosts(this, usage);

  const consumed = await (mayBeOurs(this, usage)
    ? consumeOrPay(this, wrapped, usage, message)
    : wrapped(usage, message));
  if (consumed && boosts) await applyBoosts(this, usage, message, boosts);
  return consumed;
}

export function listenToConsumption(): void {
  // Other modules swap the activities' classes until `ready`.
  Hooks.once("ready", () => {
    for (const path of activityPaths("consume")) wrapMethod(path, consume);
  });
  Hooks.on("dnd5e.activityConsumption", (_activity, usage, _message, updates) => usage.unslotted?.join?.(updates));
}
