import { effectData } from "../../../foundry/generation/effect-data";
import { t } from "../../../foundry/i18n";
import { defend } from "../defence";
import type { ArsDice } from "./rolls";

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
