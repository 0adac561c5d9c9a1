import { boostedCopies, type Boosts } from "./damage";
import type { Activity, MessageConfig, Usage } from "./types";

/** Changes the use's copy of the spell, from which dnd5e is about to draw the card. */
export async function applyBoosts(activity: Activity, usage: Usage, message: MessageConfig, boosts: Boosts) {
  boostedCopies.set(activity.item, boosts);
  if (activity.save) activity.save.dc.value += boosts.savePenalty;
  if (!boosts.extraScaling) return;
  usage.scaling = Number(usage.scaling ?? 0) + boosts.extraScaling;
  // With no slot named, dnd5e takes the scaling as given, even past level 9.
  await activity._prepareUsageScaling({ scaling: usage.scaling }, message, activity.item);
}
