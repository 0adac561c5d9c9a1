import type { PoolView } from "../model/ruleset";
import type { CasterLookup } from "./reader";

/** The most points that a caster can put into a save now. 0 for anyone else. */
export const mostDefence = (snapshot: CasterLookup): number =>
  snapshot.status === "caster" ? (snapshot.ruleset.actions.defend?.most?.(snapshot.ctx) ?? 0) : 0;

/** The general pool first. Empty for an actor that has none. */
export const poolsOf = (snapshot: CasterLookup): PoolView[] =>
  snapshot.status === "caster" ? (snapshot.ruleset.summary(snapshot.ctx).pools ?? []) : [];
