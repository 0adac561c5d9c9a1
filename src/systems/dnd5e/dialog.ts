import { warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { featureRefusal, implicitSlots } from "./features";
import { coversPactMagic, isBookCast, isDailyCast, managedCast } from "./managed-cast";
import { isPact } from "./system";
import type { Activity, MessageConfig, Usage } from "./types";
import { withCastPanel, type UsageDialogClass } from "./usage-dialog";
import { chooseSlot } from "./usage-levels";

interface DialogConfig {
  applicationClass: UsageDialogClass;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "dnd5e.preUseActivity": (
        activity: Activity,
        usage: Usage,
        dialog: DialogConfig,
        message: MessageConfig,
      ) => boolean;
    }
  }
}

/** Decides whether a use gets our dialog. It only edits the configuration, as Midi-QOL may run it twice for one cast. */
function prepareUse(activity: Activity, usage: Usage, dialog: DialogConfig, message: MessageConfig): boolean {
  const { consume } = usage;
  if (typeof consume !== "object") return true;
  if (warnIfRefused(featureRefusal(activity, usage))) return false;

  const isCast = isBookCast(activity, usage) || isDailyCast(activity, usage);
  const snapshot = isCast ? runtime.casters.casterOf(activity.actor) : undefined;
  const { level } = activity.item.system;
  // A warlock who pays in points starts from the spell's own level, not the pact slot's.
  if (snapshot && level > 0 && coversPactMagic(snapshot) && isPact(usage.spell?.slot))
    chooseSlot(activity, usage, `spell${level}`);

  // dnd5e opens its dialog, and gives the card its Consume button, only for a cost that it knows of.
  const hasUnknownCost = snapshot ? level === 0 && managedCast(activity, usage) : implicitSlots(activity);
  if (hasUnknownCost) consume.spellSlot = usage.hasConsumption = message.hasConsumption = true;
  if (snapshot || hasUnknownCost) dialog.applicationClass = withCastPanel(dialog.applicationClass);
  return true;
}

export function listenToUses(): void {
  Hooks.on("dnd5e.preUseActivity", prepareUse);
}
