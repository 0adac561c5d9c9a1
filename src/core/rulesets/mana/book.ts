import { highestLevel, scoreOf, slotsFor } from "../../model/caster";
import { durationNote, HOUR } from "../../model/casting-time";
import type { Spell } from "../../model/creature";
import { note, refuse } from "../../model/phrase";
import { isHeld, ownBook, planStudy } from "../pools/preparation";
import { oncePerScene, type Action, type Memory } from "../../model/ruleset";
import { cellFor } from "../../model/tables";
import type { ManaOptions } from "./options";
import type { ManaChange, ManaScene, ManaState } from "./state";

type ManaAction = Action<ManaOptions, ManaState, ManaChange>;

export function attunement(scene: ManaScene): Memory {
  const places = (spell: Spell) => slotsFor(scene, spell)[spell.level - 1] ?? 0;
  return {
    label: note("memory.attune"),
    places,
    holds: (spell) => isHeld(scene, spell, places),
    knows: ({ id, learned }) => learned || scene.state.lessons.some((each) => each.id === id && !each.failedAt),
  };
}

export const study: ManaAction = {
  plan(scene, input) {
    const { state, options, caster } = scene;
    if (caster.edition === "5e") return refuse("systemPrepares");
    const needed = options.attuneRestHours * HOUR;
    const isNew = !state.held?.length || state.longestRest === undefined;
    const unrested = (state.longestRest ?? needed) < needed;
    return planStudy(scene, input, {
      memory: attunement(scene),
      minutesPerLevel: options.studyMinutes,
      isFree: (dropped) => isNew && dropped.length === 0,
      obstacle: unrested ? refuse("needsRest", { time: durationNote(needed, caster.round) }) : undefined,
    });
  },
};

/** The percent chance of learning a spell. */
export function learnChance(scene: ManaScene, spell: Spell): number {
  const { options, caster } = scene;
  const above = spell.level - highestLevel(scene, spell);
  const share = above > 0 ? (options.learnAbove[above - 1] ?? 0) : 100;
  return Math.floor((cellFor(options.learnChance, scoreOf(caster, "int")) * share) / 100);
}

const unlearned = oncePerScene((scene: ManaScene): Spell[] => {
  const memory = attunement(scene);
  return ownBook(scene).filter((spell) => !memory.knows(spell));
});

export const learn: ManaAction = {
  offers: (scene) =>
    (scene.caster.edition === "5e" ? [] : unlearned(scene)).map((spell) => ({
      label: note("action.learn", { spell: spell.name, percent: learnChance(scene, spell) }),
      input: { target: spell.id },
      inBook: true,
    })),

  plan(scene, { target }) {
    const spell = unlearned(scene).find(({ id }) => id === target);
    if (!spell) return refuse("nothingToDo");
    const { level } = scene.caster;
    const percent = learnChance(scene, spell);
    if (percent === 0) return refuse("cannotLearn", { spell: spell.name });
    const failedAt = scene.state.lessons.find(({ id }) => id === spell.id)?.failedAt ?? 0;
    if (failedAt >= level && !scene.gm) return refuse("triedToLearn", { spell: spell.name });
    return {
      async resolve(dice) {
        const learned = (await dice.roll("1d100", note("roll.learn", { percent }))).total <= percent;
        return {
          change: { lesson: { id: spell.id, failedAt: learned ? undefined : level } },
          lines: [note(learned ? "card.learned" : "card.notLearned", { spell: spell.name })],
        };
      },
    };
  },
};
