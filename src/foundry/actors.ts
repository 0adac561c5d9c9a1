import { MODULE, runtime } from "./runtime";

const unlinkedActors = (tokens: Iterable<TokenDocument>): Actor[] =>
  [...tokens].flatMap((token) => (!token.actorLink && token.actor ? [token.actor] : []));

/** The world's actors, and the unlinked tokens of the scene in view. */
export const everyActor = (): Actor[] => [...game.actors, ...unlinkedActors(game.scenes.viewed?.tokens ?? [])];

/** The world's actors, and the unlinked tokens anywhere that hold data of ours. Other tokens' actors are not built. */
export function actorsInPlay(): Actor[] {
  const holdsOurs = (token: TokenDocument) => foundry.utils.hasProperty(token._source, `delta.flags.${MODULE}`);
  return [...game.actors, ...game.scenes.contents.flatMap((scene) => unlinkedActors(scene.tokens.filter(holdsOurs)))];
}

/** Whether this user makes the writes that every client sees the need for: the active GM, or else one owner. */
export function isResponsibleUser(actor: Actor): boolean {
  const responsible =
    game.users.activeGM ?? game.users.find((user) => user.active && actor.testUserPermission(user, "OWNER"));
  return responsible?.id === game.user.id;
}

/** The actor that holds this one's ledger: itself, or the original of a shape. */
export const holderOf = (actor: Actor): Actor => runtime.system.ledgerHolder?.(actor) ?? actor;

/** The other actors that share this one's ledger. */
export const shapesOf = (actor: Actor): Actor[] =>
  runtime.system.ledgerHolder ? game.actors.filter((other) => other !== actor && holderOf(other) === actor) : [];

export const unlinkedTokensOf = (base: Actor): TokenDocument[] =>
  base.isToken
    ? []
    : game.scenes.contents.flatMap(({ tokens }) =>
        tokens.filter((token) => token.actorId === base.id && !token.actorLink),
      );

const isCombatant = (combatant: Combatant | null | undefined, actor: Actor): boolean =>
  !!combatant?.actor && holderOf(combatant.actor) === holderOf(actor);

export const isFighting = (actor: Actor): boolean =>
  game.combats.some(({ started, combatants }) => started && combatants.some((each) => isCombatant(each, actor)));

export const isTurnOf = (actor: Actor): boolean =>
  game.combats.some(({ started, combatant }) => started && isCombatant(combatant, actor));

/** A GM's creature whose token the players cannot see. */
export function isConcealed(actor: Actor): boolean {
  if (actor.hasPlayerOwner) return false;
  const tokens = actor.token
    ? [actor.token]
    : (game.scenes.viewed?.tokens.filter((token) => token.actor === actor) ?? []);
  return tokens.length > 0 && tokens.every((token) => token.hidden);
}

export const canObserve = (actor: Actor): boolean => actor.testUserPermission(game.user, "OBSERVER");

/** The actor behind a UUID, a token's included. */
export function actorByUuid(uuid: string): Actor | undefined {
  const found: unknown = fromUuidSync(uuid, { strict: false });
  return found instanceof Actor ? found : undefined;
}
