import { functionsOnDemand } from "../../foundry/on-demand";
import { runtime } from "../../foundry/runtime";
import type { CastRequest } from "../adapter";
import { takesOver } from "../../core/model/quote";
import type { Spell } from "../../core/model/creature";
import { readSpells } from "./read";
import type { AdndSystem } from "./system";

/** The spell, if casting it is ours to charge or to refuse. Otherwise the system does as it always has. */
export function spellToTakeOver(system: AdndSystem, actor: Actor, item: Item): Spell | undefined {
  const reading = runtime.play.read(actor);
  const [spell] = reading.status === "slots" ? [] : readSpells(system, actor, [item]);
  return spell && (reading.status !== "caster" || takesOver(reading.ruleset, reading.scene, spell)) ? spell : undefined;
}

const { castSpell } = functionsOnDemand(() => import("./cast"), "castSpell");

export async function takeOver(system: AdndSystem, actor: Actor, item: Item, spell: Spell, request: CastRequest) {
  return castSpell(await system.showing(), actor, item, spell, request);
}
