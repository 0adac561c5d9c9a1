import type { Spell } from "../../core/model/creature";
import { handlesCast } from "../../core/model/quote";
import type { CasterSnapshot } from "../../core/service/reader";
import { runtime } from "../../foundry/runtime";
import { readSpell, usesSlots } from "./read";
import { isPact } from "./system";
import type { Activity, Usage } from "./types";

/** Who pays for a use: the module, or dnd5e in its own way. */

export const pactIsIn = ({ ctx }: CasterSnapshot) => ctx.caster.classes.some((each) => each.progression === "pact");

/** Whether the module stands in for the slots of this method and level. */
export const replacesSlot = (snapshot: CasterSnapshot, spell: Spell, method: string | undefined, level: number) =>
  (!isPact(method) || pactIsIn(snapshot)) && handlesCast(snapshot.ruleset, snapshot.ctx, spell, level);

/** dnd5e-spellpoints marks the casts that it charges. They are left to it. */
const isRivals = ({ consume }: Usage) => typeof consume === "object" && "spellPoints" in consume && consume.spellPoints;

/** Whether this use casts a spell from the book: not a follow-up, an item's cast, or one that a macro made free. */
export function isBookCast({ item, consumption }: Activity, usage: Usage): boolean {
  const { consume, cause } = usage;
  if (!consume || cause || isRivals(usage) || !usesSlots(item) || !consumption.spellSlot) return false;
  return consume === true || item.system.level === 0 || !!consume.spellSlot;
}

export interface ManagedCast {
  spell: Spell;
  level: number;
}

/** The cast, if it is the module's. Unreadable data is claimed too, so that it is refused rather than paid in slots. */
export function managedCast(activity: Activity, usage: Usage): ManagedCast | undefined {
  if (!isBookCast(activity, usage)) return undefined;
  const { actor, item } = activity;
  const snapshot = runtime.casters.read(actor);
  if (snapshot.status === "slots") return undefined;

  const spell = readSpell(item, activity);
  const slot = actor.system.spells[usage.spell?.slot ?? ""];
  const method = slot?.type ?? item.system.method;
  const level = spell.level === 0 ? 0 : (slot?.level ?? spell.level + Number(usage.scaling ?? 0));
  const ours =
    snapshot.status === "caster" ? replacesSlot(snapshot, spell, method, level) : level > 0 && !isPact(method);
  return ours ? { spell, level } : undefined;
}
