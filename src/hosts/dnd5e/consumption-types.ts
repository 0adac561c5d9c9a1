import { MODULE, runtime } from "../../foundry/runtime";
import { escaped, say, t } from "../../foundry/words";
import { poolsOf } from "../../play/queries";
import { quote } from "../../play/steps";
import { slotAsSpell } from "../../rules/cast";
import { casterOf } from "./claim";
import { hasPool, replacedLevel } from "./features";
import { config, system } from "./system";
import type { Target } from "./types";

const poolOf = ({ actor }: Target) => poolsOf(runtime.play.read(actor))[0];

/** Lets any activity spend or restore points. The wrapper around `consume` does the paying. */
export function addPointsType(): void {
  config().activityConsumptionTypes[MODULE] = {
    label: "UNSLOTTED.dnd5e.points.label",
    consume() {
      if (poolOf(this)) return;
      const { ConsumptionError } = system().dataModels.activity;
      throw new ConsumptionError(escaped(t("dnd5e.points.noPool", { name: this.actor.name })));
    },
    consumptionLabels(usage) {
      const pool = poolOf(this);
      const { cost, increaseKey } = this._resolveHintCost(usage);
      const label = t(`dnd5e.points.${increaseKey === "Increase" ? "restore" : "spend"}`, { cost });
      const hint = pool
        ? t("dnd5e.points.hint", { pool: say(pool.name), value: pool.value, max: pool.max })
        : t("dnd5e.points.noPool", { name: this.actor.name });
      return { label: escaped(label), hint: escaped(hint) };
    },
  };
}

/** A feature's dialog would otherwise count slots that are never spent. */
export function relabelSlotTargets(): void {
  const type = config().activityConsumptionTypes.spellSlots;
  if (!type) return;
  const original = { ...type };
  type.consumptionLabels = function (usage, options) {
    const labels = original.consumptionLabels.call(this, usage, options);
    const reading = casterOf(this.actor);
    const level = reading && replacedLevel(reading, this, usage);
    if (!level) return labels;
    const { brief = "", refusal } = quote(reading, slotAsSpell(level, this.item.name));
    const restores = this._resolveHintCost(usage).increaseKey === "Increase";
    const hint = restores
      ? t(`dnd5e.slot.${hasPool(reading) ? "asPoints" : "asCast"}`, { level })
      : say(refusal ?? brief);
    return { label: labels.label, hint: escaped(hint) };
  };
}
