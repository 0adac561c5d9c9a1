import { t } from "../foundry/words";
import { showsTab, TAB_ICON } from "./tab-panels";
import { openCasterWindow } from "./windows";

interface Sheet {
  document: Actor;
}

const hooks = Hooks as unknown as { on(name: string, listener: (sheet: Sheet, controls: object[]) => void): void };

/** A control in the header of every actor sheet, of either application framework. */
export function addHeaderControls(): void {
  const control = (actor: Actor) => ({ icon: TAB_ICON, label: t("title"), open: () => void openCasterWindow(actor) });
  hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    const { open, ...look } = control(actor);
    if (showsTab(actor)) controls.push({ ...look, action: "unslotted", onClick: open });
  });
  hooks.on("getActorSheetHeaderButtons", ({ document: actor }, buttons) => {
    const { open, ...look } = control(actor);
    if (showsTab(actor)) buttons.unshift({ ...look, class: "unslotted-open", onclick: open });
  });
}
