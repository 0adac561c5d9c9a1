import { slotAsSpell } from "../core/model/spell";
import { isOurCast } from "../core/service/queries";
import type { CasterSnapshot } from "../core/service/reader";
import { quote } from "../core/service/steps";
import { canObserve } from "../foundry/actors";
import { localize } from "../foundry/i18n";
import { runtime } from "../foundry/runtime";
import { toActor, toChoices, toSpell, type ActorLike, type ApiChoices, type SpellLike } from "./arguments";
import { casterState, pricedView, type CasterState, type Priced } from "./views";

export function visibleCaster(actor: Actor): CasterSnapshot | undefined {
  const snapshot = canObserve(actor) ? runtime.casters.read(actor) : undefined;
  return snapshot?.status === "caster" ? snapshot : undefined;
}

/** The part of the API that answers at once. */
export const queries = {
  /** Nothing for an actor that keeps its slots, or that this user may not see. */
  read(actor: ActorLike): CasterState | undefined {
    const snapshot = visibleCaster(toActor(actor));
    return snapshot && casterState(snapshot);
  },

  /** The dialog's figures for a spell, or for any spell of a level. Nothing where a slot would pay. */
  quote(given: ActorLike, spellOrLevel: SpellLike | number, choices?: ApiChoices): Priced | undefined {
    const actor = toActor(given);
    const snapshot = visibleCaster(actor);
    if (!snapshot) return undefined;
    const spell =
      typeof spellOrLevel === "number" ? slotAsSpell(spellOrLevel) : toSpell(actor, spellOrLevel, snapshot.ctx.book());
    const chosen = toChoices(choices);
    const ours = spell.level === 0 || isOurCast(snapshot, spell, Math.max(spell.level, chosen.level ?? spell.level));
    return ours ? pricedView(quote(snapshot, spell, chosen)) : undefined;
  },

  /** The recent entries, newest first. */
  history(actor: ActorLike) {
    const snapshot = visibleCaster(toActor(actor));
    return (snapshot ? runtime.casters.history(snapshot) : []).map((row) => ({
      ...row,
      name: row.name && localize(row.name),
      details: row.details.map(localize),
    }));
  },
};
