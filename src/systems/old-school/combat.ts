import { runtime } from "../../foundry/runtime";
import { mostDefence } from "../../core/service/queries";

/** The most points that this user may put on a save now. Breath and poison are no magic. */
export const defenceFor = (actor: Actor, save: string): number =>
  actor.isOwner && !/breath|poison/.test(save) ? mostDefence(runtime.casters.read(actor)) : 0;
