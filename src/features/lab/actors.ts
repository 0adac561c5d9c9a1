import { tryRead } from "../../core/model/stored";
import { withData } from "../../foundry/formulas";
import { modifiersOf } from "../../foundry/modifiers";
import { runtime } from "../../foundry/runtime";
import { profileOf } from "../../foundry/settings";
import { creatureAt, mainClassOf, type SampleCaster } from "./model/sample-caster";

/** The level of the actor's main casting class. Nothing if it has none. */
export function casterLevelOf(actor: Actor): number | undefined {
  const creature = runtime.system.readCreature(actor);
  return creature && mainClassOf(creature)?.level;
}

/** Only the players' actors are read, since a world may hold thousands of monsters. */
export const partyCasters = (): Actor[] =>
  game.actors.filter((actor) => actor.hasPlayerOwner && !!casterLevelOf(actor));

/** A real actor as the lab's caster, with its abilities, effects, own options and level dice. */
export function sampleOf(actor: Actor): SampleCaster | undefined {
  const { system, casters } = runtime;
  const creature = system.readCreature(actor);
  if (!creature || !mainClassOf(creature)) return undefined;
  const snapshot = casters.casterOf(actor);
  const levelDice = snapshot?.ruleset.summary(snapshot.ctx).levelDice ?? [];
  const rolls = Object.fromEntries(levelDice.map(({ level, total }) => [level, total]));
  return {
    at: (level) => creatureAt(creature, level, system.edition),
    fillRollData: (formula) => withData(actor, formula),
    profile: tryRead(() => profileOf(actor)),
    modifiers: modifiersOf(actor),
    levelRolls: snapshot && levelDice.length > 0 ? { [snapshot.ruleset.id]: rolls } : undefined,
  };
}
