/** Marks and deletes what "Check this world" makes. This file loads with the page, unlike the rest of the feature. */
import { flagPath, storedFlag } from "../../foundry/flags";

type Made = Actor | Scene | ChatMessage;

/** Holds the id of the GM who ran the check. Worlds saved by version 1 have it under this name. */
const MARK = "trial";

export const mark = (): Record<string, string> => ({ [flagPath(MARK)]: game.user.id });

export const isFromThisCheck = (document: Made): boolean => storedFlag(document, MARK) === game.user.id;

/** A GM who is online may be in the middle of a check, so theirs are left alone. */
function isLeftover(document: Made): boolean {
  const userId = storedFlag(document, MARK);
  return typeof userId === "string" && (userId === game.user.id || !game.users.get(userId)?.active);
}

const leftovers = (): Made[] => [...game.messages, ...game.scenes, ...game.actors].filter(isLeftover);

/** Runs after a check, and at a GM's start-up in case a reload cut one short. Gives the number that would not go. */
export async function deleteLeftovers(): Promise<number> {
  for (const document of leftovers()) await document.delete().catch(() => undefined);
  return leftovers().length;
}
