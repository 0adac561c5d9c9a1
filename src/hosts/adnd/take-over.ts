import { runtime } from "../../foundry/runtime";
import type { CastRequest } from "../../foundry/system-host";
import { takesOver } from "../../rules/cast";
import type { Spell } from "../../rules/creature";
import { readSpells } from "./read";
import type { AdndSystem } from "./system";

/** The spell, if casting it is ours to charge or to refuse. Otherwise the system does as it always has. */
export function spellToTakeOver(system: AdndSystem, actor: Actor, item: Item): Spell | undefined {
  const reading = runtime.play.read(actor);
  const [spell] = reading.status === "slots" ? [] : readSpells(system, actor, [item]);
  return spell && (reading.status !== "caster" || takesOver(reading.ruleset, reading.scene, spell)) ? spell : undefined;
}

/** Casts a spell that was taken over. The code for that loads at the first cast. */
export async function takeOver(system: AdndSystem, actor: Actor, item: Item, spell: Spell, request: CastRequest) {
  const [{ castSpell }, shown] = await Promise.all([import("./cast"), system.showing()]);
  return castSpell(shown, actor, item, spell, request);
}
