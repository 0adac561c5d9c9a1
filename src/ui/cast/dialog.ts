import type { Choices } from "../../core/model/choices";
import type { Spell } from "../../core/model/creature";
import { fullChoices } from "../../core/service/steps";
import { t } from "../../foundry/i18n";
import type { CastRequest } from "../../systems/adapter";
import { CastPanel } from "./panel";

const ICON = "fa-solid fa-wand-sparkles";

/** Foundry moves a window back onto the screen when it is positioned, but not when its content grows. */
function keepOnScreen(app: foundry.applications.api.ApplicationV2.Any): void {
  const observer = new ResizeObserver(() => app.rendered && app.setPosition());
  observer.observe(app.element);
  app.addEventListener("close", () => observer.disconnect());
}

const dialogId = (actor: Actor, spellId: string): string =>
  `unslotted-cast-${actor.uuid}-${spellId}`.replace(/[^\w-]/g, "-");

/** Brings a spell's dialog to the front if it is open: the second click of a double click puts the sheet over it. */
export function raiseCastDialog(actor: Actor, spellId: string): boolean {
  const open = foundry.applications.instances.get(dialogId(actor, spellId));
  open?.bringToFront();
  return !!open;
}

/** Our own cast dialog, for systems that have none. Gives nothing when it is closed. */
export async function chooseCast(actor: Actor, spell: Spell, request: CastRequest = {}): Promise<Choices | undefined> {
  if (request.dialog === false) return fullChoices(spell, request.choices);
  if (raiseCastDialog(actor, spell.id)) return undefined;
  let button: HTMLButtonElement | null = null;
  const updateButton = () => {
    if (!button || button.disabled === !!panel.quote.refusal) return;
    button.disabled = !button.disabled;
    // A button loses the focus while it is disabled, and Enter would then do nothing.
    if (!button.form?.matches(":focus-within")) button.focus();
  };
  const panel: CastPanel = new CastPanel(actor, spell, request.choices, updateButton);
  await panel.drawn;
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    id: dialogId(actor, spell.id),
    window: { title: t("cast.title", { spell: spell.name }), icon: ICON },
    classes: ["unslotted", "unslotted-cast-dialog"],
    position: { width: 400 },
    buttons: [{ action: "cast", label: t("cast.button"), icon: ICON, default: true }],
    render(_event, dialog) {
      dialog.element.querySelector("form")?.prepend(panel.element);
      button = dialog.element.querySelector("button[data-action=cast]");
      updateButton();
      dialog.setPosition({ top: (window.innerHeight - dialog.element.offsetHeight) / 2 });
      keepOnScreen(dialog);
    },
  });
  if (answer !== "cast") return undefined;
  panel.remember();
  return panel.choices;
}
