import { isRecord } from "../../core/model/stored";
import { flagPath } from "../../foundry/flags";
import { MODULE } from "../../foundry/runtime";
import { listAt, textAt, textOf, valueAt } from "../../foundry/untyped";
import type { EffectChange } from "../../systems/adapter";
import { OLD_TARGET_TYPES, SUPERSEDED } from "./old-targets";

const OLD_KEYS = "dnd5espellpoints.";
const OLD_MAX = `${OLD_KEYS}system.uses.max`;
const OUR_MAX = flagPath("max");

/** The update that adds our consumption target beside each that names the old pool. Nothing if none is needed. */
export function retargetItem(item: unknown, aliases: string[]): Record<string, unknown> | undefined {
  const activities = valueAt(item, "system.activities");
  const superseded = new Set(listAt(item, SUPERSEDED));
  const namesPool = (target: unknown) =>
    OLD_TARGET_TYPES.includes(textAt(target, "type")) &&
    aliases.includes(textAt(target, "target") || textAt(item, "_id"));

  const update: Record<string, unknown> = {};
  for (const [id, activity] of Object.entries(isRecord(activities) ? activities : {})) {
    const targets = listAt(activity, "consumption.targets").filter(isRecord);
    const old = targets.filter(namesPool);
    if (old.length === 0 || targets.some(({ type }) => type === MODULE)) continue;
    const ours = old.map((target) => ({ ...target, type: MODULE, target: "" }));
    for (const { target } of old) superseded.add(textOf(target));
    update[`system.activities.${id}.consumption.targets`] = [...targets, ...ours];
    update[SUPERSEDED] = [...superseded];
  }
  return SUPERSEDED in update ? update : undefined;
}

/** A change as its effect stores it, with a priority only where one was typed. */
export interface OldChange {
  key: string;
  operation: string;
  value: unknown;
  priority?: number;
}

/** The old module ignored every other mode, and its custom mode only ever added. */
function convertChange({ key, operation, value, priority }: OldChange): EffectChange | undefined {
  const amount = textOf(value).replace(/^\+\s*/, "");
  if (key !== OLD_MAX || !/^[^*/%]/.test(amount)) return undefined;
  if (operation !== "add" && operation !== "multiply" && operation !== "custom") return undefined;
  // It applied changes in the order listed, where Foundry multiplies first.
  return {
    key: OUR_MAX,
    operation: operation === "custom" ? "add" : operation,
    value: amount,
    priority: priority ?? 0,
  };
}

/** The changes to add to an effect, and those of its old ones that have no counterpart. */
export function retargetEffect(changes: OldChange[]): { added: EffectChange[]; lost: OldChange[] } {
  const old = changes.some(({ key }) => key === OUR_MAX) ? [] : changes.filter(({ key }) => key.startsWith(OLD_KEYS));
  return {
    added: old.flatMap((change) => convertChange(change) ?? []),
    lost: old.filter((each) => !convertChange(each)),
  };
}
