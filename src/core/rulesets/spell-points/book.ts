import { abilityFor, highestLevel, scoreOf } from "../../model/caster";
import { DAY } from "../../model/casting-time";
import type { Spell } from "../../model/creature";
import { phrase, refuse } from "../../model/phrase";
import type { Action, Preparation } from "../../model/ruleset";
import { cellFor } from "../../model/tables";
import { heldSpells, ownBook, planStudy } from "../pools/preparation";
import type { SpellPointOptions } from "./options";
import type { SpellPointChange, SpellPointContext, SpellPointState } from "./state";

function placesFor(ctx: SpellPointContext, spell: Spell): number {
  const { caster, options } = ctx;
  if (spell.level > highestLevel(ctx, spell)) return 0;
  return caster.edition === "5e" ? Infinity : cellFor(options.heldPerLevel, scoreOf(caster, abilityFor(caster, spell)));
}

export const memorised = heldSpells(placesFor);

/** Each full day without study forgets the highest spell level still in memory. */
export function forgottenLevels(ctx: SpellPointContext): number[] {
  const days = ctx.options.forgetting ? Math.floor(ctx.state.unstudied / DAY) : 0;
  if (days === 0) return [];
  const levels = new Set(ownBook(ctx).flatMap((spell) => (memorised.isHeld(ctx, spell) ? [spell.level] : [])));
  return [...levels].sort((a, b) => b - a).slice(0, days);
}

export function preparationOf(ctx: SpellPointContext): Preparation {
  const forgotten = forgottenLevels(ctx);
  return {
    label: phrase("memory.memorise"),
    capacity: (spell) => placesFor(ctx, spell),
    isPrepared: (spell) =>
      memorised.isHeld(ctx, spell) && (spell.source === "feature" || !forgotten.includes(spell.level)),
    knows: (spell) => spell.learned || (spell.calling ?? ctx.caster.classes[0].calling) === "priest",
  };
}

/** With no targets, goes over what is memorised and takes up again what was forgotten. */
export const study: Action<SpellPointOptions, SpellPointState, SpellPointChange> = {
  buttons: ({ options, state }) =>
    options.forgetting && state.unstudied > 0 ? [{ label: phrase("action.study") }] : [],

  plan(ctx, { targets }) {
    const obstacle = ctx.body.fighting ? refuse("fighting") : undefined;
    const fifth = ctx.caster.edition === "5e";
    if (fifth && targets) return refuse("systemPrepares");
    targets ??= ownBook(ctx).flatMap((spell) => (memorised.isHeld(ctx, spell) ? [spell.id] : []));
    const rules = { preparation: preparationOf(ctx), minutesPerLevel: ctx.options.studyMinutes, obstacle };
    const plan = planStudy(ctx, { targets }, rules);
    if (plan.refusal) return plan;
    return {
      preview: plan.preview,
      async resolve(dice) {
        const { change, lines } = await plan.resolve(dice);
        return { change: { ...(fifth ? { pass: change.pass } : change), studied: true }, lines };
      },
    };
  },
};
