import { mostDefence } from "../../core/service/queries";
import { t } from "../../foundry/i18n";
import { warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";

/** The most points that this user may put on a save now. Breath and poison are no magic. */
export const defenceFor = (actor: Actor, save: string): number =>
  actor.isOwner && !/breath|poison/.test(save) ? mostDefence(runtime.casters.read(actor)) : 0;

/** Asks how many points go on a save, and spends them. Closing the dialog spends none. */
export async function defend(actor: Actor, most: number): Promise<number> {
  const answer = (await foundry.applications.api.DialogV2.input({
    classes: ["unslotted"],
    window: { title: t("host.defence.title", { name: actor.name }) },
    position: { width: 360 },
    content: `<div class="form-group">
      <label for="unslotted-defence">${t("host.defence.label")}</label>
      <input id="unslotted-defence" name="amount" type="number" value="0" min="0" max="${most}" step="1" autofocus>
      <p class="hint">${t("host.defence.hint", { most })}</p>
    </div>`,
    ok: { label: t("host.defence.roll"), icon: "fa-solid fa-dice-d20" },
  })) as { amount?: number | null } | null;
  const amount = answer?.amount;
  if (!amount) return 0;
  const receipt = await runtime.casters.act(actor, "defend", { amount });
  if (receipt.refusal) warnIfRefused(receipt);
  return receipt.refusal ? 0 : amount;
}
