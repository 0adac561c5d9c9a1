import { MODULE } from "./runtime";

/** A custom rule with `place` holds only on the scenes that list its name. */

/** The path of that list on a scene, for a form field. */
export const PLACES_FIELD = `flags.${MODULE}.places`;

export function placesOn(scene: Scene | null | undefined): string[] {
  const names = scene && foundry.utils.getProperty(scene, PLACES_FIELD);
  return [names].flat().filter((name) => typeof name === "string");
}

export async function setPlace(scene: Scene, rule: string, on: boolean): Promise<void> {
  const others = placesOn(scene).filter((name) => name !== rule);
  const changes: object = { [PLACES_FIELD]: on ? [...others, rule] : others };
  await scene.update(changes);
}

/** An unlinked token's own scene. For any other actor, the first with its token: the one in view, then the active one. */
function sceneOf(actor: Actor): Scene | null | undefined {
  if (actor.token) return actor.token.parent;
  const { viewed, active } = game.scenes;
  const hasToken = (scene: Scene | undefined) => scene?.tokens.some(({ actorId }) => actorId === actor.id);
  // With a token on neither, as in a game without maps, it is where the party is.
  return [viewed, active].find(hasToken) ?? active ?? viewed;
}

export const placesOf = (actor: Actor): string[] => placesOn(sceneOf(actor));
