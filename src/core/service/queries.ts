import type { PoolView } from "../model/ruleset";
import type { Reading } from "./reader";

/** The most points that a caster can put into a save now. 0 for anyone else. */
export const mostDefence = (reading: Reading): number =>
  reading.status === "caster" ? (reading.ruleset.actions.defend?.most?.(reading.scene) ?? 0) : 0;

/** The general pool first. Empty for an actor that has none. */
export const poolsOf = (reading: Reading): PoolView[] =>
  reading.status === "caster" ? (reading.ruleset.summary(reading.scene).pools ?? []) : [];
