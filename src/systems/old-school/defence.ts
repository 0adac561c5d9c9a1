import { isSaveAgainstMagic } from "../../core/adnd/saves";
import { mostDefence } from "../../core/service/queries";
import { t } from "../../foundry/i18n";
import { warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { formGroup } from "../../ui/form-group";

/** The most points that this user may put on a save now. */
export const defenceFor = (actor: Actor, save: string): number =>
  actor.isOwner && isSaveAgainstMagic(save) ? mostDefence(runtime.casters.read(actor)) : 0;

/** A dialog's buttons skip the browser's validation, so the button is disabled while the number is out of range. */
function requireValidAmount(_event: Event, { element }: foundry.applications.api.DialogV2): void {
  const input = element.querySelector("input");
  input?.addEventListener("input", () => {
    element.querySelector("[data-action=ok]")?.toggleAttribute("disabled", !input.reportValidity());
  });
}

async function askAmount(actor: Actor, most: number): Promise<number> {
  const answer = (await foundry.applications.api.DialogV2.input({
    classes: ["unslotted"],
    window: { title: t("oldSchool.defence.title", { name: actor.name }) },
    position: { width: 360 },
    content: formGroup({
      name: "amount",
      label: t("oldSchool.defence.label"),
      hint: t("oldSchool.defence.hint", { most }),
      field: { kind: "number", min: 0, max: most },
      value: 0,
      autofocus: true,
    }),
    ok: { label: t("oldSchool.defence.roll"), icon: "fa-solid fa-dice-d20" },
    render: requireValidAmount,
  })) as { amount?: number | null } | null;
  return answer?.amount ?? 0;
}

/** Asks how many points go on a save, and spends them. A refusal asks again, and closing the dialog spends none. */
export async function defend(actor: Actor, save: string): Promise<number> {
  const most = defenceFor(actor, save);
  const amount = most && (await askAmount(actor, most));
  if (!amount) return 0;
  // The points change a roll that the player is about to see, so only a GM may undo them.
  const receipt = warnIfRefused(await runtime.casters.act(actor, "defend", { amount }, { rolled: true }));
  return receipt.refusal ? defend(actor, save) : amount;
}
