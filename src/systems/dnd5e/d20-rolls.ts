import { on } from "../../foundry/hooks";
import { runtime } from "../../foundry/runtime";
import { mostDefence } from "../../core/service/queries";
import { casterOf } from "./read";
import type { Activity, Actor5e } from "./types";
import { loadActs } from "./uses";

/** Defence on saving throws, and attacks made during the wait after a hurried spell. */

export interface SaveConfig {
  subject: Actor5e;
  hookNames?: string[];
}

export interface SaveDialog {
  config: SaveConfig;
}

/** Concentration and death saves pass through the same dialog, and are not saves against magic. */
export function defenceLimit({ subject, hookNames = [] }: SaveConfig): number {
  const isPlainSave =
    hookNames.includes("SavingThrow") && !hookNames.some((name) => /^(concentration|deathSave)$/.test(name));
  const snapshot = isPlainSave && subject.isOwner && casterOf(subject);
  return snapshot ? mostDefence(snapshot) : 0;
}

async function offerDefence({ config }: SaveDialog, element: HTMLElement): Promise<void> {
  const most = defenceLimit(config);
  if (most) (await loadActs()).addDefenceField(element, most);
}

function onAttack(_rolls: unknown, { subject }: { subject?: Partial<Activity> }): void {
  if (subject?.actor) runtime.casters.recordAttack(subject.actor);
}

export function listenToD20Rolls(): void {
  on("renderD20RollConfigurationDialog", offerDefence);
  on("dnd5e.rollAttack", onAttack);
}
