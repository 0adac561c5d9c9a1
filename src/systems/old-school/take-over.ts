import { functionsOnDemand } from "../../foundry/on-demand";
import { runtime } from "../../foundry/runtime";
import type { CastRequest } from "../adapter";
import { handlesCast } from "../../core/model/quote";
import type { Spell } from "../../core/model/creature";
import { readSpells } from "./read";
import type { OldSchoolSystem } from "./system";

/** The spell, if casting it is ours to charge or to refuse. Otherwise the system does as it always has. */
export function managedSpell(system: OldSchoolSystem, actor: Actor, item: Item): Spell | undefined {
  const snapshot = runtime.casters.read(actor);
  const [spell] = snapshot.status === "slots" ? [] : readSpells(system, actor, [item]);
  return spell && (snapshot.status !== "caster" || handlesCast(snapshot.ruleset, snapshot.ctx, spell))
    ? spell
    : undefined;
}

const { castSpell } = functionsOnDemand(() => import("./cast"), "castSpell");

export async function interceptCast(
  system: OldSchoolSystem,
  actor: Actor,
  item: Item,
  spell: Spell,
  request: CastRequest,
) {
  return castSpell(await system.showing(), actor, item, spell, request);
}
