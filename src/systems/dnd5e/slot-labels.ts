import { slotAsSpell } from "../../core/model/quote";
import { quote } from "../../core/service/steps";
import { escaped, localize, t } from "../../foundry/i18n";
import { hasPool, replacedLevel } from "./features";
import { casterOf } from "./read";
import { config } from "./system";

/** A feature's dialog would otherwise count slots that are never spent. */
export function relabelSlotTargets(): void {
  const type = config().activityConsumptionTypes.spellSlots;
  if (!type) return;
  const original = { ...type };
  type.consumptionLabels = function (usage, options) {
    const labels = original.consumptionLabels.call(this, usage, options);
    const snapshot = casterOf(this.actor);
    const level = snapshot && replacedLevel(snapshot, this, usage);
    if (!level) return labels;
    const { brief = "", refusal } = quote(snapshot, slotAsSpell(level, this.item.name));
    const restores = this._resolveHintCost(usage).increaseKey === "Increase";
    const hint = restores
      ? t(`dnd5e.slot.${hasPool(snapshot) ? "asPoints" : "asCast"}`, { level })
      : localize(refusal ?? brief);
    return { label: labels.label, hint: escaped(hint) };
  };
}
