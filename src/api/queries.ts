import { canObserve } from "../foundry/actors";
import { runtime } from "../foundry/runtime";
import { say } from "../foundry/i18n";
import type { CasterReading } from "../core/service/reader";
import { quote } from "../core/service/steps";
import { slotAsSpell, takesOver } from "../core/model/quote";
import type { Choices } from "../core/model/choices";
import { checked, CHOICES, toActor, toSpell, type ActorLike, type SpellLike } from "./arguments";
import { casterState, pricedView, type CasterState, type Priced } from "./views";

export function visibleCaster(actor: Actor): CasterReading | undefined {
  const reading = canObserve(actor) ? runtime.play.read(actor) : undefined;
  return reading?.status === "caster" ? reading : undefined;
}

/** The part of the API that answers at once. */
export const queries = {
  /** Nothing for an actor that keeps its slots, or that this user may not see. */
  read(actor: ActorLike): CasterState | undefined {
    const reading = visibleCaster(toActor(actor));
    return reading && casterState(reading);
  },

  /** The dialog's figures for a spell, or for any spell of a level. Nothing where a slot would pay. */
  quote(given: ActorLike, spellOrLevel: SpellLike | number, choices?: Partial<Choices>): Priced | undefined {
    const actor = toActor(given);
    const reading = visibleCaster(actor);
    if (!reading) return undefined;
    const spell =
      typeof spellOrLevel === "number" ? slotAsSpell(spellOrLevel) : toSpell(actor, spellOrLevel, reading.scene.book());
    const chosen = checked(CHOICES, choices, "choices");
    const ours =
      spell.level === 0 ||
      takesOver(reading.ruleset, reading.scene, spell, Math.max(spell.level, chosen.level ?? spell.level));
    return ours ? pricedView(quote(reading, spell, chosen)) : undefined;
  },

  /** The recent entries, newest first. */
  history(actor: ActorLike) {
    const reading = visibleCaster(toActor(actor));
    return (reading ? runtime.play.history(reading) : []).map((row) => ({
      ...row,
      name: row.name && say(row.name),
      details: row.details.map(say),
    }));
  },
};
