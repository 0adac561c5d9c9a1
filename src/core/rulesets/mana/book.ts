import { highestLevel, scoreOf, slotsFor } from "../../model/caster";
import { durationPhrase, HOUR } from "../../model/casting-time";
import type { Spell } from "../../model/creature";
import { phrase, refuse } from "../../model/phrase";
import { oncePerContext, type Action, type Preparation } from "../../model/ruleset";
import { cellFor } from "../../model/tables";
import { heldSpells, ownBook, planStudy } from "../pools/preparation";
import type { ManaOptions } from "./options";
import type { ManaChange, ManaContext, ManaState } from "./state";

type ManaAction = Action<ManaOptions, ManaState, ManaChange>;

const places = (ctx: ManaContext, spell: Spell) => slotsFor(ctx, spell)[spell.level - 1] ?? 0;

export const attuned = heldSpells(places);

export function attunement(ctx: ManaContext): Preparation {
  return {
    label: phrase("memory.attune"),
    capacity: (spell) => places(ctx, spell),
    isPrepared: (spell) => attuned.isHeld(ctx, spell),
    knows: ({ id, learned }) => learned || ctx.state.lessons.some((each) => each.id === id && !each.failedAt),
  };
}

export const study: ManaAction = {
  plan(ctx, input) {
    const { state, options, caster } = ctx;
    if (caster.edition === "5e") return refuse("systemPrepares");
    const needed = options.attuneRestHours * HOUR;
    const isNew = !state.hasDropped && (!state.held?.length || state.longestRest === undefined);
    const unrested = (state.longestRest ?? needed) < needed;
    return planStudy(ctx, input, {
      preparation: attunement(ctx),
      minutesPerLevel: options.studyMinutes,
      isFree: (dropped) => isNew && dropped.length === 0,
      obstacle: unrested ? refuse("needsRest", { time: durationPhrase(needed, caster.round) }) : undefined,
    });
  },
};

/** The percent chance of learning a spell. */
function learnChance(ctx: ManaContext, spell: Spell): number {
  const { options, caster } = ctx;
  const above = spell.level - highestLevel(ctx, spell);
  const share = above > 0 ? (options.learnAbove[above - 1] ?? 0) : 100;
  return Math.floor((cellFor(options.learnChance, scoreOf(caster, "int")) * share) / 100);
}

const unlearned = oncePerContext((ctx: ManaContext): Spell[] => {
  const preparation = attunement(ctx);
  return ownBook(ctx).filter((spell) => !preparation.knows(spell));
});

export const learn: ManaAction = {
  buttons: (ctx) =>
    (ctx.caster.edition === "5e" ? [] : unlearned(ctx)).map((spell) => ({
      label: phrase("action.learn", { spell: spell.name, percent: learnChance(ctx, spell) }),
      input: { target: spell.id },
      inBook: true,
    })),

  plan(ctx, { target }) {
    const spell = unlearned(ctx).find(({ id }) => id === target);
    if (!spell) return refuse("nothingToDo");
    const { level } = ctx.caster;
    const percent = learnChance(ctx, spell);
    if (percent === 0) return refuse("cannotLearn", { spell: spell.name });
    const failedAt = ctx.state.lessons.find(({ id }) => id === spell.id)?.failedAt ?? 0;
    if (failedAt >= level && !ctx.gm) return refuse("triedToLearn", { spell: spell.name });
    return {
      async resolve(dice) {
        const learned = (await dice.roll("1d100", phrase("roll.learn", { percent }))).total <= percent;
        return {
          change: { lesson: { id: spell.id, failedAt: learned ? undefined : level } },
          lines: [phrase(learned ? "card.learned" : "card.notLearned", { spell: spell.name })],
        };
      },
    };
  },
};
