import { functionsOnDemand } from "../../../foundry/on-demand";
import { runtime } from "../../../foundry/runtime";
import { defenceFor } from "../combat";

export interface ArsDice {
  makeSaveRollAsync(save: string): Promise<unknown>;
}

const { saveWithDefence } = functionsOnDemand(() => import("./defence"), "saveWithDefence");
const { restCaster } = functionsOnDemand(() => import("./rest"), "restCaster");

/** Rolls that have had their offer of defence, in case one of ARS's two save methods calls the other. */
const offered = new WeakSet<ArsDice>();

/** Offers defence before a save, to a caster who has points for it. */
export function defendSave(dice: ArsDice, save: string, plainSave: () => unknown): unknown {
  // The name of the field that holds the actor is not known.
  const actor = Object.values(dice).find((field) => field instanceof Actor) as Actor | undefined;
  const most = actor && !offered.has(dice) ? defenceFor(actor, save) : 0;
  if (!actor || !most) return plainSave();
  offered.add(dice);
  return saveWithDefence(actor, most, dice, save, plainSave);
}

export async function longRest(this: Actor, wrapped: (...args: unknown[]) => unknown, ...args: unknown[]) {
  const began = game.time.worldTime;
  const result = await wrapped(...args);
  if (result !== false && runtime.casters.read(this).status !== "slots") await restCaster(this, began);
  return result;
}
