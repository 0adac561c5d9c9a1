import { effectData } from "../../../foundry/compat";
import { t } from "../../../foundry/i18n";
import { defenceFor, defend } from "../defence";

export interface ArsDice {
  makeSaveRollAsync(save: string): Promise<unknown>;
}

/** Rolls that have had their offer of Defence, in case one of ARS's two save methods calls the other. */
const offered = new WeakSet<ArsDice>();

/** ARS's saves take no bonus, so the points are added by an effect that lasts as long as the roll. */
async function saveWithBonus(actor: Actor, dice: ArsDice, save: string, points: number): Promise<unknown> {
  const value = JSON.stringify({ formula: String(points), properties: "" });
  const changes = effectData([{ key: `system.mods.saves.${save}`, operation: "custom", value }]);
  const data = { name: t("oldSchool.defence.effect"), origin: actor.uuid, ...changes };
  const effect = await ActiveEffect.implementation.create(data as never, { parent: actor });
  try {
    return await dice.makeSaveRollAsync(save);
  } finally {
    await effect?.delete();
  }
}

/** Offers Defence before a save, to a caster who has points for it. */
export function defendSave(dice: ArsDice, save: string, rollAsUsual: () => unknown): unknown {
  // ARS does not document which field holds the actor.
  const actor = Object.values(dice).find((field) => field instanceof Actor) as Actor | undefined;
  if (!actor || offered.has(dice) || defenceFor(actor, save) === 0) return rollAsUsual();
  offered.add(dice);
  return defend(actor, save).then((points) => (points ? saveWithBonus(actor, dice, save, points) : rollAsUsual()));
}
