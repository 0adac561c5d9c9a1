import { everyActor } from "../../foundry/actors";
import { runtime } from "../../foundry/runtime";

export interface Member {
  actor: Actor;
  /** A character or a player's creature. The others are listed only because they cast under a ruleset. */
  inParty: boolean;
}

export const nameOf = (actor: Actor): string => actor.token?.name ?? actor.name;

function memberOf(actor: Actor): Member | undefined {
  const creature = runtime.system.readCreature(actor);
  if (!creature) return undefined;
  const inParty = !creature.npc || actor.hasPlayerOwner;
  return inParty || runtime.casters.read(actor).status !== "slots" ? { actor, inParty } : undefined;
}

/** The party first. In each group the world's actors come by name, and then the unlinked tokens in view. */
export function listMembers(): Member[] {
  const { compare } = new Intl.Collator(game.i18n.lang, { numeric: true });
  return everyActor()
    .flatMap((actor) => memberOf(actor) ?? [])
    .sort(
      (a, b) =>
        Number(b.inParty) - Number(a.inParty) ||
        Number(a.actor.isToken) - Number(b.actor.isToken) ||
        compare(nameOf(a.actor), nameOf(b.actor)),
    );
}
