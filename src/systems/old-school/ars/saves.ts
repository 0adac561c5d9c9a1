import { effectData } from "../../../foundry/compat";
import { t } from "../../../foundry/i18n";
import { runtime } from "../../../foundry/runtime";
import { defenceFor, defend } from "../defence";
import { restCaster } from "./rest";

export interface ArsDice {
  makeSaveRollAsync(save: string): Promise<unknown>;
}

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

/** ARS's saves take no bonus, so the points go on through an effect that lasts as long as the roll. */
export async function saveWithDefence(
  actor: Actor,
  most: number,
  dice: ArsDice,
  save: string,
  plainSave: () => unknown,
) {
  const points = await defend(actor, most);
  if (!points) return plainSave();
  const value = JSON.stringify({ formula: String(points), properties: "" });
  const changes = effectData([{ key: `system.mods.saves.${save}`, operation: "custom", value }]);
  const data = { name: t("host.defence.effect"), origin: actor.uuid, ...changes };
  const effect = await ActiveEffect.implementation.create(data as never, { parent: actor });
  try {
    return await dice.makeSaveRollAsync(save);
  } finally {
    await effect?.delete();
  }
}
