/** An imported item keeps its consumption of the old pool, which play must pass over. */
import { flagPath } from "../../foundry/flags";
import { t } from "../../foundry/i18n";
import { wrapMethod } from "../../foundry/wrap";

/** The kinds of consumption target that can draw on an old pool: an item's uses, or a 1.x resource. */
export const OLD_TARGET_TYPES = ["itemUses", "attribute"];

/** Where an item lists the old targets that have one of ours beside them. */
export const SUPERSEDED = flagPath("superseded");

interface Target {
  item: Item;
  activity: { id: string; consumption: { targets: Target[] } };
}

/** Such a target must not stop the use once the old pool is empty or deleted. */
function isSuperseded(target: Target): boolean {
  const { getProperty } = foundry.utils;
  const { item, activity } = target;
  const superseded = getProperty(item, SUPERSEDED);
  if (!Array.isArray(superseded)) return false;
  // dnd5e replaces a prepared target with the id of whatever it finds, so the stored one is compared.
  const index = activity.consumption.targets.indexOf(target);
  const stored = getProperty(item._source, `system.activities.${activity.id}.consumption.targets.${index}.target`);
  return superseded.includes(stored);
}

export function skipSupersededTargets(): void {
  for (const type of OLD_TARGET_TYPES) {
    const path = `CONFIG.DND5E.activityConsumptionTypes.${type}`;
    wrapMethod(`${path}.consume`, function (this: Target, wrapped, ...args: unknown[]) {
      return isSuperseded(this) ? undefined : wrapped(...args);
    });
    wrapMethod(`${path}.consumptionLabels`, function (this: Target, wrapped, ...args: unknown[]) {
      return isSuperseded(this)
        ? { label: t("import.oldTarget.label"), hint: t("import.oldTarget.hint") }
        : wrapped(...args);
    });
  }
}
