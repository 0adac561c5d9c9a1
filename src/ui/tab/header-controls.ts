import { on } from "../../foundry/hooks";
import { t } from "../../foundry/i18n";
import { openCasterWindow } from "./caster-window";
import { showsTab, TAB_ICON } from "./panels";

interface Sheet {
  document: Actor;
}

/** A control in the header of every actor sheet, of either application framework. */
export function addHeaderControls(): void {
  const control = (actor: Actor) => ({ icon: TAB_ICON, label: t("title"), open: () => void openCasterWindow(actor) });
  on("getHeaderControlsActorSheetV2", ({ document: actor }: Sheet, controls: object[]) => {
    const { open, ...look } = control(actor);
    if (showsTab(actor)) controls.push({ ...look, action: "unslotted", onClick: open });
  });
  on("getActorSheetHeaderButtons", ({ document: actor }: Sheet, buttons: object[]) => {
    const { open, ...look } = control(actor);
    if (showsTab(actor)) buttons.unshift({ ...look, class: "unslotted-open", onclick: open });
  });
}
