import { t } from "../foundry/words";
import { mountTab, showsTab } from "./tab";

const ICON = "fa-solid fa-wand-sparkles";

/** The tab in a window of its own, which needs nothing of a sheet's markup. */
class CasterWindow extends foundry.applications.api.ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    classes: ["unslotted", "unslotted-window"],
    window: { icon: ICON, resizable: true },
    position: { width: 440, height: 620 },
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
    mountTab(content, this.actor);
  }
}

export async function openCasterWindow(actor: Actor): Promise<void> {
  if (!showsTab(actor)) return;
  const id = `unslotted-caster-${actor.uuid.replaceAll(".", "-")}`;
  await (foundry.applications.instances.get(id) ?? new CasterWindow(actor, id)).render({ force: true });
}

interface Sheet {
  document: Actor;
}

const hooks = Hooks as unknown as { on(name: string, listener: (sheet: Sheet, controls: object[]) => void): void };

/** A control in the header of every actor sheet, of either application framework. */
export function addHeaderControls(): void {
  const control = (actor: Actor) => ({ icon: ICON, label: t("title"), open: () => void openCasterWindow(actor) });
  hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    const { open, ...look } = control(actor);
    if (showsTab(actor)) controls.push({ ...look, action: "unslotted", onClick: open });
  });
  hooks.on("getActorSheetHeaderButtons", ({ document: actor }, buttons) => {
    const { open, ...look } = control(actor);
    if (showsTab(actor)) buttons.unshift({ ...look, class: "unslotted-open", onclick: open });
  });
}
