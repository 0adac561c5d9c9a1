import { numberAt, valueAt } from "../../foundry/untyped";
import type { EffectChange } from "../adapter";

export const itemsOfType = (actor: Actor, type: string): Item[] => actor.items.filter((item) => item.type === type);

/** For ARS and OSE. A mapped system lists its own types of NPC. */
export const isNpc = ({ type }: Actor): boolean => (type as string) !== "character";

/** Our changes apply after effects that set a base value, as a race does for movement. */
const LATE_PRIORITY = 60;

/** An effect's change to a number. Foundry would join text instead of adding to it, so text is replaced. */
export function changeOf(actor: Actor, key: string, operation: "add" | "multiply", value: number): EffectChange[] {
  if (!key || value === (operation === "add" ? 0 : 1)) return [];
  if (typeof valueAt(actor._source, key) !== "string") return [{ key, operation, value, priority: LATE_PRIORITY }];
  const base = numberAt(actor._source, key);
  if (base === undefined) return [];
  return [{ key, operation: "override", value: String(operation === "add" ? base + value : base * value) }];
}

/** Worlds count movement in different units, so the crawl of severe fatigue, 1 of the usual 12, is a twelfth. */
export const movementShare = (movement: number | "crawl"): number => (movement === "crawl" ? 1 / 12 : movement);
