import { t } from "../../foundry/i18n";
import { showsTab, TAB_ICON } from "./panels";
import { mountTab } from "./tab";

/** The tab in a window of its own, which needs nothing of a sheet's markup. */
class CasterWindow extends foundry.applications.api.ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    classes: ["unslotted", "unslotted-window"],
    window: { icon: TAB_ICON, resizable: true },
    position: { width: 440, height: 600 },
  };

  constructor(
    readonly actor: Actor,
    id: string,
  ) {
    super({ id });
  }

  override get title(): string {
    return t("tab.windowTitle", { name: this.actor.name });
  }

  protected override _renderHTML(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  protected override _replaceHTML(_result: unknown, content: HTMLElement): void {
    if (!content.firstElementChild) mountTab(content, this.actor);
  }
}

export async function openCasterWindow(actor: Actor): Promise<void> {
  if (!showsTab(actor)) return;
  const id = `unslotted-caster-${actor.uuid.replaceAll(".", "-")}`;
  await (foundry.applications.instances.get(id) ?? new CasterWindow(actor, id)).render({ force: true });
}

/** Adds a control that opens the window to the header of every actor sheet, of either application framework. */
export function addHeaderControls(): void {
  const look = () => ({ icon: TAB_ICON, label: t("title") });
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    const control = { ...look(), action: "unslotted", onClick: () => void openCasterWindow(actor) };
    if (Array.isArray(controls) && showsTab(actor)) controls.push(control);
  });
  Hooks.on("getActorSheetHeaderButtons", ({ document: actor }, buttons) => {
    const button = { ...look(), class: "unslotted-open", onclick: () => void openCasterWindow(actor) };
    if (showsTab(actor)) buttons.unshift(button);
  });
}
