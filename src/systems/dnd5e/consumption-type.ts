import { poolsOf } from "../../core/service/queries";
import { escaped, localize, t } from "../../foundry/i18n";
import { MODULE, runtime } from "../../foundry/runtime";
import { config, system } from "./system";
import type { Target } from "./types";

const poolOf = ({ actor }: Target) => poolsOf(runtime.casters.read(actor))[0];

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
        ? t("dnd5e.points.hint", { pool: localize(pool.name), value: pool.value, max: pool.max })
        : t("dnd5e.points.noPool", { name: this.actor.name });
      return { label: escaped(label), hint: escaped(hint) };
    },
  };
}
