import type { CommonOptions } from "../core/model/common-options";
import { penaltyOf, penaltyPhrases } from "../core/model/fatigue";
import { FATIGUE, SEVERE } from "../core/model/shared-state";
import { capitalised, list } from "../foundry/i18n";
import { MODULE } from "../foundry/runtime";

/** A category of fatigue looks the same in the dialog, on the card, on the tab and on the token. */
export function fatigueLook(category: number) {
  const level = FATIGUE[Math.min(category, SEVERE)] ?? "none";
  return { level, icon: `modules/${MODULE}/icons/fatigue-${level}.svg` };
}

export const penaltiesText = (options: CommonOptions, category: number): string =>
  capitalised(list(penaltyPhrases(penaltyOf(options, category)), "commas"));
