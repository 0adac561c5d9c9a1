import { chunk, delay } from "es-toolkit";
import { everyActor } from "../../foundry/actors";
import { runtime } from "../../foundry/runtime";

/** A large world is read in batches, so that the page keeps answering. */
const ACTORS_AT_ONCE = 100;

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
export async function listMembers(): Promise<Member[]> {
  const members: Member[] = [];
  for (const [index, actors] of chunk(everyActor(), ACTORS_AT_ONCE).entries()) {
    if (index > 0) await delay(0);
    members.push(...actors.flatMap((actor) => memberOf(actor) ?? []));
  }
  const { compare } = new Intl.Collator(game.i18n.lang, { numeric: true });
  return members.sort(
    (a, b) =>
      Number(b.inParty) - Number(a.inParty) ||
      Number(a.actor.isToken) - Number(b.actor.isToken) ||
      compare(nameOf(a.actor), nameOf(b.actor)),
  );
}
