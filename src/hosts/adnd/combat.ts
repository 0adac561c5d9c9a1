import { runtime } from "../../foundry/runtime";
import { mostDefence } from "../../play/queries";
import { planAction } from "../../play/steps";

function readingOf(actor: Actor) {
  const reading = runtime.play.read(actor);
  return actor.isOwner && reading.status === "caster" ? reading : undefined;
}

/** The most points that this user may put on a save now. Breath and poison are no magic. */
export function defenceFor(actor: Actor, save: string): number {
  const reading = /breath|poison/.test(save) ? undefined : readingOf(actor);
  return reading ? mostDefence(reading) : 0;
}

/** An attack lengthens the wait after a hurried spell. */
export function noteAttack(actor: Actor): void {
  const reading = readingOf(actor);
  if (reading && !planAction(reading, "attack").refusal) void runtime.play.act(actor, "attack");
}
