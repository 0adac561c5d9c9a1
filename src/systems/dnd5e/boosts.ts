import { sum } from "../../core/model/tables";
import type { ChatCardData } from "../../core/service/chat-card";
import { clickedBoosts } from "../../foundry/chat";
import { on } from "../../foundry/hooks";
import type { Activity, Item5e, MessageConfig, Usage } from "./types";

export type Boosts = NonNullable<ChatCardData["boosts"]>;

interface DamageConfig {
  subject?: Activity;
  event?: Event;
}

/** Each use works on its own copy of the item, which the first damage roll shares. Later rolls come from the card. */
export const boostedCopies = new WeakMap<Item5e, Boosts>();

const boostsOf = ({ subject, event }: DamageConfig) =>
  (subject && boostedCopies.get(subject.item)) ?? clickedBoosts(event);

/** By now a critical hit has added its dice, and nothing is rolled yet. */
function addPerDie(rolls: Roll[], config: DamageConfig): void {
  const perDie = config.subject?.type !== "heal" && boostsOf(config)?.perDie;
  if (!perDie) return;
  const { NumericTerm, OperatorTerm } = foundry.dice.terms;
  for (const roll of rolls) {
    const number = perDie * sum(roll.dice.map((die) => die.number ?? 0));
    if (!number) continue;
    roll.terms.push(new OperatorTerm({ operator: "+" }), new NumericTerm({ number }));
    roll.resetFormula();
  }
}

export function listenToDamage(): void {
  on("dnd5e.postDamageRollConfiguration", addPerDie);
}

/** Changes the use's copy of the spell, from which dnd5e is about to draw the card. */
export async function applyBoosts(activity: Activity, usage: Usage, message: MessageConfig, boosts: Boosts) {
  boostedCopies.set(activity.item, boosts);
  if (activity.save) activity.save.dc.value += boosts.savePenalty;
  if (!boosts.extraScaling) return;
  usage.scaling = Number(usage.scaling ?? 0) + boosts.extraScaling;
  // With no slot named, dnd5e takes the scaling as given, even past level 9.
  await activity._prepareUsageScaling({ scaling: usage.scaling }, message, activity.item);
}
