import { abilityFor, highestLevel, scoreOf } from "../../model/caster";
import { DAY } from "../../model/casting-time";
import type { Spell } from "../../model/creature";
import { note, refuse } from "../../model/phrase";
import { isHeld, ownBook, planStudy } from "../pools/preparation";
import type { Action, Memory } from "../../model/ruleset";
import { cellFor } from "../../model/tables";
import type { SpellPointOptions } from "./options";
import type { SpellPointChange, SpellPointScene, SpellPointState } from "./state";

function placesFor(scene: SpellPointScene, spell: Spell): number {
  const { caster, options } = scene;
  if (spell.level > highestLevel(scene, spell)) return 0;
  return caster.edition === "5e" ? Infinity : cellFor(options.heldPerLevel, scoreOf(caster, abilityFor(caster, spell)));
}

const wasMemorised = (scene: SpellPointScene, spell: Spell) => isHeld(scene, spell, (each) => placesFor(scene, each));

/** Each full day without study forgets the highest spell level still in memory. */
export function forgottenLevels(scene: SpellPointScene): number[] {
  const days = scene.options.forgetting ? Math.floor(scene.state.unstudied / DAY) : 0;
  if (days === 0) return [];
  const levels = new Set(ownBook(scene).flatMap((spell) => (wasMemorised(scene, spell) ? [spell.level] : [])));
  return [...levels].sort((a, b) => b - a).slice(0, days);
}

export function memoryOf(scene: SpellPointScene): Memory {
  const forgotten = forgottenLevels(scene);
  return {
    label: note("memory.memorise"),
    places: (spell) => placesFor(scene, spell),
    holds: (spell) => wasMemorised(scene, spell) && (spell.source === "feature" || !forgotten.includes(spell.level)),
    knows: (spell) => spell.learned || (spell.calling ?? scene.caster.classes[0].calling) === "priest",
  };
}

/** With no targets, goes over what is memorised and takes up again what was forgotten. */
export const study: Action<SpellPointOptions, SpellPointState, SpellPointChange> = {
  offers: ({ options, state }) => (options.forgetting && state.unstudied > 0 ? [{ label: note("action.study") }] : []),

  plan(scene, { targets }) {
    const obstacle = scene.body.fighting ? refuse("fighting") : undefined;
    const fifth = scene.caster.edition === "5e";
    if (fifth && targets) return refuse("systemPrepares");
    targets ??= ownBook(scene).flatMap((spell) => (wasMemorised(scene, spell) ? [spell.id] : []));
    const rules = { memory: memoryOf(scene), minutesPerLevel: scene.options.studyMinutes, obstacle };
    const verdict = planStudy(scene, { targets }, rules);
    if (verdict.refusal) return verdict;
    return {
      preview: verdict.preview,
      async resolve(dice) {
        const { change, lines } = await verdict.resolve(dice);
        return { change: { ...(fifth ? { pass: change.pass } : change), studied: true }, lines };
      },
    };
  },
};
