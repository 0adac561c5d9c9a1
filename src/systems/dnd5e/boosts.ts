/** Carries a cast's boosts to its DC and its damage, and to the spell's follow-ups. */
import { pickBy, sumBy } from "es-toolkit";
import { shortName } from "../../core/model/spell";
import { cardOf, clickedMessage } from "../../foundry/chat";
import { flagPath } from "../../foundry/flags";
import { reportError } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { usesSlots } from "./spells";
import type { Activity, Boosts, Item5e, Message5e, MessageConfig, RollProcess, SystemData, Usage } from "./types";

declare module "../../foundry/flags" {
  interface Flags {
    boosts: ChatMessage;
  }
}

/** Each use works on its own copy of the item, from which a module may roll damage with no card. */
const boostedCopies = new WeakMap<Item5e, Boosts>();

/** Only the boosts that do something, or nothing if none does. */
export function boostsIn({ key, extraScaling, savePenalty, perDie, extraDice }: Boosts = {}): Boosts | undefined {
  const boosts = pickBy({ extraScaling, savePenalty, perDie, extraDice }, Boolean);
  return Object.keys(boosts).length > 0 ? { ...boosts, ...(key && { key }) } : undefined;
}

/** A follow-up, such as a Flaming Sphere's ram, keeps the boosts of the spell's latest cast. It chooses its own level. */
export function followUpBoosts({ actor, item, consumption }: Activity, usage: Usage): Boosts | undefined {
  if (consumption.spellSlot || usage.consume === true || !usesSlots(item)) return undefined;
  const entries = runtime.casters.casterOf(actor)?.ledger.entries;
  const latest = entries?.findLast(
    ({ kind, name, live }) => kind === "cast" && live > 0 && name === shortName(item.name),
  );
  return boostsIn({ ...(latest?.systemData as SystemData | undefined)?.boosts, key: latest?.key, extraScaling: 0 });
}

/** The card that a roll comes from. The roll that follows a use names it, under one key in 6 and another in 5.3. */
function cardBehind(event: Event | undefined, { data = {} }: MessageConfig) {
  const flat = foundry.utils.flattenObject(data) as Partial<Record<string, string>>;
  const origin = game.messages.get(flat["system.origin"] ?? flat["flags.dnd5e.originatingMessage"] ?? "");
  return (origin ?? clickedMessage(event)) as Message5e | undefined;
}

function boostsOf({ subject, event }: RollProcess<Activity>, message: MessageConfig): Boosts {
  const card = cardBehind(event, message);
  // A card from the first release has its boosts only in our part of it.
  return (
    (subject && boostedCopies.get(subject.item)) ??
    card?.flags.unslotted?.boosts ??
    (card && cardOf(card)?.boosts) ??
    {}
  );
}

export function listenToDamage(): void {
  // Before a critical hit doubles them.
  Hooks.on("dnd5e.preRollDamage", (process, _dialog, message) => {
    const { extraDice } = boostsOf(process, message);
    const parts = process.rolls?.[0]?.parts;
    if (extraDice && parts?.[0]) parts[0] = parts[0].replace(/\d+(?=d\d)/, (dice) => String(Number(dice) + extraDice));
  });
  // After a critical hit has added its dice, and before anything is rolled.
  Hooks.on("dnd5e.postDamageRollConfiguration", (rolls, process, _dialog, message) => {
    const { subject } = process;
    const { key, perDie = 0, extraScaling, extraDice } = boostsOf(process, message);
    // Undo is no reroll.
    const changesDice = rolls.length > 0 && [perDie, extraScaling, extraDice].some(Boolean);
    if (changesDice && key && subject) runtime.casters.markRolled(subject.actor, key).catch(reportError);
    if (subject?.type === "heal") return;
    const { NumericTerm, OperatorTerm } = foundry.dice.terms;
    for (const roll of rolls) {
      const number = perDie * sumBy(roll.dice, (die) => die.number ?? 0);
      if (!number) continue;
      roll.terms.push(new OperatorTerm({ operator: "+" }), new NumericTerm({ number }));
      roll.resetFormula();
    }
  });
}

/** Changes the use's copy of the spell, from which dnd5e is about to draw the card. */
export async function applyBoosts(activity: Activity, usage: Usage, message: MessageConfig, boosts: Boosts) {
  boostedCopies.set(activity.item, boosts);
  foundry.utils.setProperty((message.data ??= {}), flagPath("boosts"), boosts);
  if (activity.save) activity.save.dc.value += boosts.savePenalty ?? 0;
  if (!boosts.extraScaling) return;
  usage.scaling = Number(usage.scaling ?? 0) + boosts.extraScaling;
  // With no slot named, dnd5e takes the scaling as given, even past level 9.
  await activity._prepareUsageScaling({ scaling: usage.scaling }, message, activity.item);
}
