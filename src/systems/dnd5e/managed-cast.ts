/** Who pays for a use: the module, or dnd5e in its own way. */
import type { Spell } from "../../core/model/creature";
import { slotAsSpell } from "../../core/model/spell";
import { isOurCast } from "../../core/service/queries";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import { runtime } from "../../foundry/runtime";
import { dailyCastOf, readSpell, usesSlots } from "./spells";
import { isPact } from "./system";
import type { Activity, Actor5e, Usage } from "./types";

/** Whether the ruleset covers a class with Pact Magic. */
export const coversPactMagic = ({ ctx }: CasterSnapshot) =>
  ctx.caster.classes.some((each) => each.progression === "pact");

const staysPact = (lookup: CasterLookup, method?: string) =>
  isPact(method) && !(lookup.status === "caster" && coversPactMagic(lookup));

/** Whether the module stands in for the slots of this method and level. Custom rules over slots do not. */
export const replacesSlot = (snapshot: CasterSnapshot, spell: Spell, method: string | undefined, level: number) =>
  !staysPact(snapshot, method) && snapshot.ruleset.pays(snapshot.ctx, spell, level);

/** A slot is idle when the module pays in its place. */
export const isIdleLevel = (snapshot: CasterSnapshot, level: number, method?: string): boolean =>
  replacesSlot(snapshot, slotAsSpell(level), method, level);

/** The level of a kind of slot, such as "spell3" or "pact", if it is idle. */
export function idleLevelOf(snapshot: CasterSnapshot, actor: Actor5e, slot = ""): number | undefined {
  const { level, type } = actor.system.spells[slot] ?? {};
  return level && isIdleLevel(snapshot, level, type) ? level : undefined;
}

/** dnd5e-spellpoints marks the casts that it charges. They are left to it. */
const isChargedByRival = ({ consume }: Usage) =>
  typeof consume === "object" && "spellPoints" in consume && consume.spellPoints;

/** Whether this use casts a spell from the book: not a follow-up, an item's cast, or one that a macro made free. */
export function isBookCast({ item, consumption }: Activity, usage: Usage): boolean {
  const { consume, cause } = usage;
  if (!consume || cause || isChargedByRival(usage) || !usesSlots(item) || !consumption.spellSlot) return false;
  return consume === true || item.system.level === 0 || !!consume.spellSlot;
}

/** Whether this use would take one of a monster's daily casts. */
export const isDailyCast = ({ item, consumption }: Activity, { consume, cause }: Usage): boolean =>
  !!consume && !!cause?.resources && consumption.spellSlot && !!dailyCastOf(item);

export interface ManagedCast {
  spell: Spell;
  level: number;
  /** A monster's daily spell, whose level is fixed and whose uses are left alone. */
  daily?: boolean;
}

/** The cast, if it is the module's. Unreadable data is claimed too, so that it is refused rather than paid in slots. */
export function managedCast(activity: Activity, usage: Usage, known?: CasterLookup): ManagedCast | undefined {
  const daily = isDailyCast(activity, usage);
  if (!daily && !isBookCast(activity, usage)) return undefined;
  const { actor, item } = activity;
  const lookup = known ?? runtime.casters.read(actor);
  if (lookup.status === "slots") return undefined;

  const spell = readSpell(item, activity);
  const slot = actor.system.spells[usage.spell?.slot ?? ""];
  const method = slot?.type ?? item.system.method;
  const chosen = slot?.level ?? spell.level + Number(usage.scaling ?? 0);
  const level = spell.level === 0 || daily ? spell.level : chosen;
  // Over slots, a monster's daily uses are its slots, and the rules would find it has none.
  if (daily && lookup.status === "caster" && lookup.ruleset.keepsSlots) return undefined;
  // Invalid data need not stop a cantrip, which would have spent no slot.
  if (lookup.status === "invalid" && level === 0) return undefined;
  return !staysPact(lookup, method) && isOurCast(lookup, spell, level) ? { spell, level, daily } : undefined;
}
