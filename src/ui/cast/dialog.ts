import type { Choices } from "../../core/model/choices";
import type { Spell } from "../../core/model/creature";
import { fullChoices } from "../../core/service/steps";
import { t } from "../../foundry/i18n";
import type { CastRequest } from "../../systems/adapter";
import { CastPanel } from "./panel";

/** Our own cast dialog, for systems that have none. Gives nothing when it is closed. */
export async function chooseCast(actor: Actor, spell: Spell, request: CastRequest = {}): Promise<Choices | undefined> {
  if (request.dialog === false) return fullChoices(spell, request.choices);
  let button: HTMLButtonElement | null = null;
  const refresh = () => button?.toggleAttribute("disabled", !!panel.quote.refusal);
  const panel: CastPanel = new CastPanel(actor, spell, request.choices, refresh);
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    window: { title: t("cast.title", { spell: spell.name }), icon: "fa-solid fa-wand-sparkles" },
    classes: ["unslotted", "unslotted-cast-dialog"],
    position: { width: 400 },
    buttons: [{ action: "cast", label: t("cast.button"), icon: "fa-solid fa-wand-sparkles", default: true }],
    render(_event, { element }) {
      element.querySelector("form")?.prepend(panel.element);
      button = element.querySelector("button[data-action=cast]");
      refresh();
    },
  });
  if (answer !== "cast") return undefined;
  panel.remember();
  return panel.choices;
}
