/** Adds a consumption type for points, and corrects what dnd5e's own types say and do for a caster of ours. */
import { slotAsSpell } from "../../core/model/spell";
import { poolsOf } from "../../core/service/queries";
import { quote } from "../../core/service/steps";
import { escaped, localize, t } from "../../foundry/i18n";
import { MODULE, runtime } from "../../foundry/runtime";
import { hasPool, movesPoints, replacedLevel, restores } from "./features";
import { scaledOnce } from "./sorcery-points";
import { config, system } from "./system";
import type { ConsumptionType, Target, Usage } from "./types";

const poolOf = ({ actor }: Target) => poolsOf(runtime.casters.read(actor))[0];

const noPool = ({ actor }: Target) => t("dnd5e.points.noPool", { name: actor.name });

function pointsLabels(target: Target, usage: Usage) {
  const pool = poolOf(target);
  const { cost } = target._resolveHintCost(usage);
  const label = t(restores(target, usage) ? "dnd5e.points.restore" : "dnd5e.points.spend", { cost });
  const hint = pool && t("dnd5e.points.hint", { pool: localize(pool.name), value: pool.value, max: pool.max });
  return { label: escaped(label), hint: escaped(hint ?? noPool(target)) };
}

/** The wrapper around `consume` pays for these targets, and leaves dnd5e only those of an actor with no pool. */
const points: ConsumptionType = {
  label: "UNSLOTTED.dnd5e.points.label",
  consume() {
    if (!poolOf(this)) throw new (system().dataModels.activity.ConsumptionError)(escaped(noPool(this)));
  },
  consumptionLabels(usage) {
    return pointsLabels(this, usage);
  },
};

/** A feature's dialog would otherwise count slots that are never spent. */
const spellSlots = (original: ConsumptionType): Partial<ConsumptionType> => ({
  consumptionLabels(this: Target, usage, options) {
    const labels = original.consumptionLabels.call(this, usage, options);
    const snapshot = runtime.casters.casterOf(this.actor);
    const level = snapshot && replacedLevel(snapshot, this, usage);
    if (!level) return labels;
    const { brief = "", refusal } = quote(snapshot, slotAsSpell(level, this.item.name));
    const gives = t(hasPool(snapshot) ? "dnd5e.slot.asPoints" : "dnd5e.slot.asCast", { level });
    return { label: labels.label, hint: escaped(restores(this, usage) ? gives : (refusal ?? brief)) };
  },
});

function correctedUsage(target: Target, usage: Usage): Usage {
  const corrected = scaledOnce(target, usage);
  return corrected !== usage && runtime.casters.casterOf(target.actor) ? corrected : usage;
}

const itemUses = (original: ConsumptionType): Partial<ConsumptionType> => ({
  consume(this: Target, usage, updates) {
    return original.consume.call(this, correctedUsage(this, usage), updates);
  },
  consumptionLabels(this: Target, usage, options) {
    const snapshot = runtime.casters.casterOf(this.actor);
    if (snapshot && movesPoints(snapshot, this)) return pointsLabels(this, usage);
    return original.consumptionLabels.call(this, correctedUsage(this, usage), options);
  },
});

export function addConsumptionTypes(): void {
  const types = config().activityConsumptionTypes;
  types[MODULE] = points;
  for (const [name, changed] of Object.entries({ spellSlots, itemUses })) {
    const type = types[name];
    if (type) Object.assign(type, changed({ ...type }));
  }
}
